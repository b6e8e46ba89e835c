//! What a record says for a tournament's table: whether it was played, its round, and its players' ratings.

use super::{Detail, RawRecord, RawRecords, Record, TableTag, comparable};
use crate::{board::Colour, names::named};

named! {
    /// Whether a record's result came about on the board.
    pub enum Play ("kind of record") {
        /// It did, or the record has no result.
        Played = "played",
        /// It has a result and no stones.
        Forfeit = "forfeit",
        /// The same, and one side is unnamed or named `BYE`.
        Bye = "bye",
    }
}

/// `3` for `3`, `03`, `Round 3`, `3 (final)` and `3.12`, which is its twelfth game. Any other name stays, in lower case.
fn round_in(text: &str) -> Option<String> {
    const LONGEST: usize = 32;
    // Chinese and Japanese keyboards give wide digits.
    let narrow =
        |c: char| ('０'..='９').zip('0'..='9').find(|&(wide, _)| wide == c).map_or(c, |(_, digit)| digit);
    let text: String = comparable(text).chars().map(narrow).collect();
    let bare = ["round", "rd", "r"].iter().find_map(|word| text.strip_prefix(word)).unwrap_or(&text);
    let bare = bare.trim_start_matches([' ', '.']);
    let (digits, rest) = bare.split_at(bare.bytes().take_while(u8::is_ascii_digit).count());
    match digits.parse::<u32>() {
        Ok(number) if !rest.starts_with(char::is_alphabetic) => Some(number.to_string()),
        _ => text.contains(char::is_alphanumeric).then(|| text.chars().take(LONGEST).collect()),
    }
}

/// A smaller number is a dan or a kyu, or stands for no rating.
fn rating_in(text: &str) -> Option<u32> {
    let rating: f64 = text.trim().parse().ok()?;
    (100.0..10_000.0).contains(&rating).then(|| rating.round() as u32)
}

impl<'a> RawRecord<'a> {
    /// Who held `colour`; empty if nobody is named. A person may be called Bye, but not in a record without stones.
    pub fn seat(&self, colour: Colour) -> &'a str {
        let name = self.text(Detail::player(colour));
        let is_bye = self.flags.is_game() && self.moves.is_empty() && name.eq_ignore_ascii_case("bye");
        if is_bye { "" } else { name }
    }

    #[inline]
    pub fn play(&self) -> Play {
        let has_only_a_result = self.moves.is_empty()
            && self.flags.is_game()
            && self.flags.recorded().is_some()
            && !self.facts.is_sample();
        if !has_only_a_result {
            Play::Played
        } else if self.seat(Colour::Black).is_empty() == self.seat(Colour::White).is_empty() {
            Play::Forfeit
        } else {
            Play::Bye
        }
    }

    /// Its round, and Black's and White's ratings.
    pub fn table_tags(&self) -> (Option<String>, [Option<u32>; 2]) {
        let (mut round, mut ratings) = (None, [None; 2]);
        for (name, value) in self.entries.tags() {
            match TableTag::named(name) {
                Some(TableTag::Round) => round = round.or_else(|| round_in(value)),
                Some(TableTag::Rating(colour)) => {
                    ratings[colour as usize] = ratings[colour as usize].or_else(|| rating_in(value));
                }
                None => {}
            }
        }
        (round, ratings)
    }
}

impl RawRecords<'_> {
    /// As [`RawRecord::play`], at no cost for a game with moves.
    #[inline]
    pub fn play(&self, record: usize) -> Play {
        let flags = self.flags.get(record);
        let may_be_unplayed = self.moves.get(record).is_empty() && flags.recorded().is_some();
        if may_be_unplayed { self.get(record).play() } else { Play::Played }
    }
}

impl Record<'_> {
    /// Whether it was played, or is a forfeit or a bye. Those two give points, and count for nothing else.
    pub fn play(&self) -> Play {
        self.raw.play()
    }

    /// The round that it was played in, from SGF's `RO` or a tag `round`. It is a number if it begins with one.
    pub fn round(&self) -> Option<String> {
        self.raw.table_tags().0
    }

    /// The rating that its file gives the player of `colour`, in a tag such as `BlackElo` or `black_rating`.
    pub fn rating(&self, colour: Colour) -> Option<u32> {
        self.raw.table_tags().1[colour as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_round_is_read_as_people_write_it() {
        for text in ["3", " 03 ", "3.0", "3.12", "Round 3", "R3", "rd. 3", "3 (final)", "3-1", "３"] {
            assert_eq!(round_in(text).as_deref(), Some("3"), "{text}");
        }
        assert_eq!(
            ["Final", "3a", "-", "?"].map(round_in),
            [Some("final".into()), Some("3a".into()), None, None]
        );
    }
}
