//! Dates as files write them.

use std::borrow::Cow;

use chrono::{DateTime, Datelike, Month, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta};

use super::date::{Date, DateOrder};

/// What can be told of a date from its text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct WrittenDate {
    pub date: Date,
    /// Whether the day and the month could be each other. With dots between them the day is then taken to come
    /// first, as it does wherever dates are written so. Otherwise only the year is known.
    pub is_ambiguous: bool,
}

/// What is equal for two spellings of one day. A text that says more or less than a day stays as it is.
pub(crate) fn comparable_date(text: &str, order: Option<DateOrder>) -> Cow<'_, str> {
    let text = text.trim();
    if text.is_empty() || text.contains(':') || counted_time(text).is_some() {
        return text.into();
    }
    let iso = WrittenDate::read(text, order).map(|written| written.date.to_string());
    iso.filter(|iso| iso.len() == "2021-06-30".len()).map_or(text.into(), Cow::Owned)
}

impl WrittenDate {
    pub fn read(text: &str, order: Option<DateOrder>) -> Option<Self> {
        let text = text.trim();
        if let Some(time) = counted_time(text) {
            return Some(Self::sure(time.year().try_into().ok()?, Some(time.month()), Some(time.day())));
        }
        let text = first_of_list(text);
        let numbers = numbers_before_the_time(text);
        let value = |place: usize| numbers.get(place).and_then(|digits| digits.parse::<u32>().ok());
        let first = *numbers.first()?;
        if let Some(month) = named_month(text) {
            let year = numbers.iter().position(|digits| digits.len() == 4).unwrap_or(1);
            let day = if year == 0 { value(1) } else { value(0) };
            return Some(Self::sure(year_of(numbers.get(year)?)?, Some(month), day));
        }
        match (first.len(), &numbers[1..]) {
            (4, _) => Some(Self::sure(year_of(first)?, value(1), value(2))),
            (8, _) if !is_year(&first[..4]) => {
                let numbers = [first[..2].parse().ok()?, first[2..4].parse().ok()?];
                is_year(&first[4..]).then_some(Self::of_day_and_month(
                    numbers,
                    year_of(&first[4..])?,
                    order,
                    false,
                ))
            }
            (8 | 10 | 12 | 14 | 17, _) if is_year(&first[..4]) => {
                Some(Self::sure(year_of(&first[..4])?, first[4..6].parse().ok(), first[6..8].parse().ok()))
            }
            (..=2, [year]) if year.len() == 4 => Some(Self::sure(year_of(year)?, value(0), None)),
            // With dashes, three short numbers may as well begin with the year.
            (..=2, [second, year, ..]) if second.len() <= 2 && (year.len() == 4 || !text.contains('-')) => {
                let has_dots = text.contains(&format!("{first}."));
                Some(Self::of_day_and_month([value(0)?, value(1)?], year_of(year)?, order, has_dots))
            }
            _ => Some(Self::sure(year_of(numbers.iter().find(|digits| digits.len() == 4)?)?, None, None)),
        }
    }

    fn sure(year: u16, month: Option<u32>, day: Option<u32>) -> Self {
        Self { date: Date::new(year, month, day), is_ambiguous: false }
    }

    fn of_day_and_month([a, b]: [u32; 2], year: u16, order: Option<DateOrder>, has_dots: bool) -> Self {
        let day_first = Self::sure(year, Some(b), Some(a));
        let month_first = Self::sure(year, Some(a), Some(b));
        match order {
            _ if a > 12 || a == b => day_first,
            _ if b > 12 => month_first,
            Some(DateOrder::DayFirst) => day_first,
            Some(DateOrder::MonthFirst) => month_first,
            None if has_dots => Self { is_ambiguous: true, ..day_first },
            None => Self { is_ambiguous: true, ..Self::sure(year, None, None) },
        }
    }
}

/// SGF lists the months or the days of a long game, as in `1996-05,06`.
fn first_of_list(text: &str) -> &str {
    let is_iso = |first: &&str| matches!(first.trim().as_bytes(), [_, _, _, _, b'-', b'0'..=b'9', ..]);
    text.split(',').next().filter(is_iso).unwrap_or(text)
}

/// Whether four digits are a year in which a game may have been recorded.
fn is_year(digits: &str) -> bool {
    ("1800".."2100").contains(&digits)
}

/// Whether a run of digits is a date without separators, as `20240309`, `202403091430` or `09032024`.
fn is_compact_date(digits: &str) -> bool {
    let number =
        |start: usize| digits.get(start..start + 2).and_then(|two| two.parse::<u32>().ok()).unwrap_or(99);
    let is_day_and_month = |day, month| number(day) <= 31 && number(month) <= 12;
    match digits.len() {
        8 if is_year(&digits[4..]) && (is_day_and_month(0, 2) || is_day_and_month(2, 0)) => true,
        8 | 10 | 12 | 14 | 17 => {
            let is_recent = digits.len() == 8 || !digits.starts_with("18");
            is_recent
                && is_year(&digits[..4])
                && is_day_and_month(6, 4)
                && (digits.len() == 8 || number(8) < 24)
        }
        _ => false,
    }
}

/// The runs of digits, without those of a time of day.
fn numbers_before_the_time(text: &str) -> Vec<&str> {
    let words = text.split([' ', 'T']).filter(|word| !word.contains(':') && !word.starts_with('+'));
    words.flat_map(|word| word.split(|c: char| !c.is_ascii_digit())).filter(|run| !run.is_empty()).collect()
}

fn named_month(text: &str) -> Option<u32> {
    let month =
        |word: &str| if word.eq_ignore_ascii_case("sept") { "sep".parse() } else { word.parse::<Month>() };
    let mut words = text.split(|c: char| !c.is_alphabetic());
    words.find_map(|word| month(word).ok()).map(|month| month.number_from_month())
}

/// Two digits are a year from 1969 to 2068, as in POSIX.
fn year_of(digits: &str) -> Option<u16> {
    let number: u16 = digits.parse().ok()?;
    match digits.len() {
        4 => Some(number),
        2 => Some(number + if number >= 69 { 1900 } else { 2000 }),
        _ => None,
    }
}

/// A date that a program has written as one number, in ISO form; `None` for any other text.
pub(crate) fn spelled_out(text: &str) -> Option<String> {
    let time = counted_time(text)?;
    Some(if time.time() == NaiveTime::MIN { time.date().to_string() } else { format!("{time:?}") })
}

/// A spreadsheet counts days from the end of 1899, and a data frame seconds or less from 1970. Except in the
/// months around the start of 1970, the number of digits tells the unit.
fn counted_time(text: &str) -> Option<NaiveDateTime> {
    let (whole, fraction) = text.split_once(['.', ',']).unwrap_or((text, ""));
    let digits = whole.strip_prefix('-').unwrap_or(whole);
    if !digits.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit()) || is_compact_date(whole) {
        return None;
    }
    let count: i64 = whole.parse().ok()?;
    let time = match digits.len() {
        5 if count > 0 => {
            let seconds = (format!("0.{fraction}0").parse::<f64>().ok()? * 86_400.0).round() as i64;
            let start = NaiveDate::from_ymd_opt(1899, 12, 30)?.and_time(NaiveTime::MIN);
            return Some(start + TimeDelta::days(count) + TimeDelta::seconds(seconds));
        }
        // More likely a date with a slip in it than a day in August 1970.
        8 if is_year(&whole[..4]) => None,
        8..=10 => DateTime::from_timestamp(count, 0),
        11..=13 => DateTime::from_timestamp_millis(count),
        14..=16 => DateTime::from_timestamp_micros(count),
        17..=19 => Some(DateTime::from_timestamp_nanos(count)),
        _ => None,
    };
    time.map(|time| time.naive_utc())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, order: Option<DateOrder>) -> String {
        let Some(written) = WrittenDate::read(text, order) else { return "-".into() };
        format!("{}{}", written.date, if written.is_ambiguous { "?" } else { "" })
    }

    #[test]
    fn one_day_in_many_spellings() {
        let spellings = "2024-01-31|2024.01.31 16:47:20|2024-01-31T10:00:00+01:00|20240131|202401311430|2024年01月31日|\
            31.01.2024|31.1.24|31/01/2024|1/31/2024 3:00 PM|1/31/24|31-01-2024|31 Jan 2024|31-Jan-24|January 31, 2024|\
            31st January 2024|Wed, 31 Jan 2024 10:00:00 +0000|Wed Jan 31 10:00:00 2024|2024-Jan-31|45322|45322.75|\
            1706659200|1706659200000|1706659200000.0|1706659200000000000";
        for text in spellings.split('|') {
            assert_eq!(read(text, None), "2024-01-31", "{text}");
        }
    }

    #[test]
    fn what_is_not_known_is_left_out() {
        for (text, date) in [
            ("2024.??.??", "2024"),
            ("Sept 2024", "2024-09"),
            ("03/2024", "2024-03"),
            ("spring 2024", "2024"),
            ("01/02/2024", "2024?"),
            ("01.02.2024", "2024-02-01?"),
            ("02/02/2024", "2024-02-02"),
            ("24-01-31", "-"),
            ("soon", "-"),
            ("1996-05,06", "1996-05"),
            ("1996-05-06,07", "1996-05-06"),
            ("63072000", "1972-01-01"),
            ("63072000000", "1972-01-01"),
            ("63072000000000", "1972-01-01"),
            ("-63158400", "1968-01-01"),
            ("199929600000", "1976-05-03"),
            ("1801121000", "2027-01-28"),
            ("31012024", "2024-01-31"),
        ] {
            assert_eq!(read(text, None), date, "{text}");
        }
        assert_eq!(read("01/02/2024", Some(DateOrder::DayFirst)), "2024-02-01");
        assert_eq!(read("01.02.2024", Some(DateOrder::MonthFirst)), "2024-01-02");
        assert_eq!(spelled_out("45322.75").unwrap(), "2024-01-31T18:00:00");
    }
}
