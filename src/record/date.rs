//! The day on which a game was played, as far as it is known.

use std::{cmp::Ordering, fmt, str::FromStr};

use chrono::NaiveDate;

use crate::{
    error::{Error, Result, bail, quoted},
    names::named,
};

named! {
    /// Which of the first two numbers of a date such as `01/02/2024` is the month.
    pub enum DateOrder ("order of a date") {
        /// The second.
        DayFirst = "day-first",
        /// The first.
        MonthFirst = "month-first",
    }
}

/// A year, a month or a day. It is read from, and prints as, `2021`, `2021-06` or `2021-06-30`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Date {
    year: u16,
    month: Option<u8>,
    /// Only known if the month is.
    day: Option<u8>,
}

impl Date {
    /// A month or a day that cannot be one is not known.
    pub(super) fn new(year: u16, month: Option<u32>, day: Option<u32>) -> Self {
        let month = month.filter(|month| (1..=12).contains(month));
        let day = month
            .and(day)
            .filter(|&day| NaiveDate::from_ymd_opt(year.into(), month.unwrap_or(0), day).is_some());
        Self { year, month: month.map(|month| month as u8), day: day.map(|day| day as u8) }
    }

    /// Its year, month and day, with 0 for what is not known.
    pub(crate) fn parts(self) -> [u16; 3] {
        [self.year, self.month.unwrap_or(0).into(), self.day.unwrap_or(0).into()]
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

    fn of_iso(text: &str) -> Option<Self> {
        let mut numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
        let first = numbers.next().filter(|first| text.starts_with(first))?;
        let (year, month, day) = match first.len() {
            4 => (first, numbers.next(), numbers.next()),
            8 => (&first[..4], first.get(4..6), first.get(6..)),
            _ => return None,
        };
        let number = |digits: Option<&str>| digits?.parse().ok();
        Some(Self::new(year.parse().ok()?, number(month), number(day)))
    }
}

impl FromStr for Date {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_compact = text.bytes().take_while(u8::is_ascii_digit).count() == "20210630".len();
        let parts_written = if is_compact { 3 } else { text.split(['-', '.', '/']).count() };
        match Self::of_iso(text) {
            Some(date) if date.known_parts() >= parts_written => Ok(date),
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
