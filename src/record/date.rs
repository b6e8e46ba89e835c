//! The day on which a game was played, as far as it is known.

use std::{cmp::Ordering, fmt, str::FromStr};

use crate::error::{Error, Result, bail, quoted};

/// A year, a month or a day. It is read from, and prints as, `2021`, `2021-06` or `2021-06-30`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Date {
    year: u16,
    month: Option<u8>,
    /// Only known if the month is.
    day: Option<u8>,
}

impl Date {
    /// What can be told of a date as a file writes it. If it does not start with its year, that is the year alone.
    pub(crate) fn recognise(text: &str) -> Option<Self> {
        let mut numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
        let first = numbers.next()?;
        match first.len() {
            // 2024-03-09
            4 => Self::of_digits(first, numbers.next(), numbers.next()),
            // 20240309
            8 => Self::of_digits(&first[..4], first.get(4..6), first.get(6..)),
            // 9/3/2024, in which either number may be the month
            _ => Self::of_digits(numbers.find(|digits| digits.len() == 4)?, None, None),
        }
    }

    fn of_digits(year: &str, month: Option<&str>, day: Option<&str>) -> Option<Self> {
        let up_to =
            |most: u8, digits: Option<&str>| digits?.parse().ok().filter(|part| (1..=most).contains(part));
        let month = up_to(12, month);
        let day = month.and(up_to(31, day));
        Some(Self { year: year.parse().ok()?, month, day })
    }

    pub(crate) fn year(self) -> u16 {
        self.year
    }

    /// Compares as far as both dates go, so that 2021 is neither before nor after 2021-06.
    pub(crate) fn compare(self, other: Self) -> Ordering {
        let parts = |a: Option<u8>, b: Option<u8>| a.zip(b).map_or(Ordering::Equal, |(a, b)| a.cmp(&b));
        self.year.cmp(&other.year).then(parts(self.month, other.month)).then(parts(self.day, other.day))
    }

    fn known_parts(self) -> usize {
        1 + usize::from(self.month.is_some()) + usize::from(self.day.is_some())
    }
}

impl FromStr for Date {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts = text.split(['-', '.', '/']).count();
        match Self::recognise(text) {
            Some(date) if text.starts_with(&format!("{:04}", date.year)) && date.known_parts() >= parts => {
                Ok(date)
            }
            _ => bail!("{} is not a date such as 2021, 2021-06 or 2021-06-30", quoted(text)),
        }
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}", self.year)?;
        [self.month, self.day].into_iter().flatten().try_for_each(|part| write!(f, "-{part:02}"))
    }
}
