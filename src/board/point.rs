use std::{cmp::Ordering, fmt, str::FromStr};

use super::direction::Direction;
use crate::error::{Error, Result, quoted};

/// A point by its name, such as `h8`: column letters from the left, then the rank from the bottom.
///
/// A name means the same on every board; [`Size::point`](crate::board::Size::point) and
/// [`Size::row_col`](crate::board::Size::row_col) convert from and to array indices. Points sort in reading
/// order: top row first, left to right.
#[derive(Clone, Copy, Eq)]
#[repr(align(2))]
pub struct Point {
    pub(crate) col: u8,
    pub(crate) rank: u8,
}

impl Point {
    /// The largest column and rank that a record can hold; both are far off any board.
    pub(crate) const FAR: u8 = 126;

    /// The point of a move that may be off the board. One that has no name (left of `a`, below rank 0)
    /// gets rank 0, and one past [`Self::FAR`] stops there: either way it stays off every board.
    pub(crate) fn clamped(col: i64, rank: i64) -> Self {
        let fit = |n: i64| n.clamp(0, Self::FAR.into()) as u8;
        Self { col: fit(col), rank: if col < 0 { 0 } else { fit(rank) } }
    }

    /// The point `steps` further along `direction`. It may be off the board.
    #[inline]
    pub(crate) fn step(self, direction: Direction, steps: i32) -> Self {
        let (down, right) = direction.step();
        Self {
            col: (i32::from(self.col) + right * steps) as u8,
            rank: (i32::from(self.rank) - down * steps) as u8,
        }
    }

    /// Reads a name at the start of `text`, and returns it with its length.
    pub(crate) fn read(text: &[u8]) -> Option<(Self, usize)> {
        let letters = text.iter().take(3).take_while(|byte| byte.is_ascii_alphabetic()).count();
        let digits = text[letters..].iter().take(4).take_while(|byte| byte.is_ascii_digit()).count();
        if !(1..=2).contains(&letters) || !(1..=3).contains(&digits) {
            return None;
        }
        // In ASCII, the low five bits of a letter are its place in the alphabet, from 1, and the low four bits
        // of a digit are its value.
        let col = text[..letters].iter().fold(0, |n, byte| n * 26 + i64::from(byte & 31));
        let rank = text[letters..][..digits].iter().fold(0, |n, byte| n * 10 + i64::from(byte & 15));
        Some((Self::clamped(col - 1, rank), letters + digits))
    }

    /// Appends the name.
    #[inline]
    pub(crate) fn write(self, out: &mut Vec<u8>) {
        if self.col >= 26 {
            out.push(b'a' + self.col / 26 - 1);
        }
        out.push(b'a' + self.col % 26);
        if self.rank >= 100 {
            out.push(b'0' + self.rank / 100);
        }
        if self.rank >= 10 {
            out.push(b'0' + self.rank / 10 % 10);
        }
        out.push(b'0' + self.rank % 10);
    }

    /// The letters of a column, counted from 0 at the left: `a` to `z`, then `aa`, `ab` and so on.
    pub fn column_name(col: usize) -> String {
        let mut name = if col < 26 { String::new() } else { Self::column_name(col / 26 - 1) };
        name.push(char::from(b'a' + (col % 26) as u8));
        name
    }
}

/// Written out so that both bytes are compared at once. The derived code branches between them.
impl PartialEq for Point {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        [self.col, self.rank] == [other.col, other.rank]
    }
}

impl std::hash::Hash for Point {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        [self.col, self.rank].hash(state);
    }
}

impl Ord for Point {
    fn cmp(&self, other: &Self) -> Ordering {
        (other.rank, self.col).cmp(&(self.rank, other.col))
    }
}

impl PartialOrd for Point {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl FromStr for Point {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim().as_bytes();
        match Self::read(name) {
            Some((point, length)) if length == name.len() => Ok(point),
            _ => Err(Error::invalid(format!("{} is not a point such as h8", quoted(text)))),
        }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut name = Vec::with_capacity(8);
        self.write(&mut name);
        f.pad(&String::from_utf8_lossy(&name))
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl serde::Serialize for Point {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for Point {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_go_on_past_z() {
        for (name, col, rank) in
            [("a1", 0, 1), ("i9", 8, 9), ("z26", 25, 26), ("aa3", 26, 3), ("bk63", 62, 63)]
        {
            assert_eq!(name.to_uppercase().parse(), Ok(Point { col, rank }));
            assert_eq!(Point { col, rank }.to_string(), name);
            assert_eq!(format!("{}{rank}", Point::column_name(col.into())), name);
        }
    }

    #[test]
    fn other_text_is_no_point() {
        for text in ["", "h", "8", "8h", "h8i", "abc1", "h1234", "h 8", "é1"] {
            assert!(text.parse::<Point>().is_err(), "{text}");
        }
    }
}
