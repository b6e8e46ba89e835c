//! The order of a list of records.

use crate::{
    names::named,
    record::{Detail, RawRecord, RawRecords, comparable},
    rules::split_setup,
};

named! {
    /// What records are sorted by. Letter case does not count, and a record that lacks it counts as the lowest.
    #[non_exhaustive]
    pub enum SortBy ("sort key") {
        /// The name of Black's player.
        Black = "black",
        /// The name of White's.
        White = "white",
        /// The event.
        Event = "event",
        /// The [date](crate::Record::iso_date).
        Date = "date",
        /// The number of moves.
        Plies = "plies",
    }
}

/// The order of a [page](crate::Scan::page). The default is that of the input.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Order {
    pub(crate) by: Option<SortBy>,
    pub(crate) is_descending: bool,
}

impl Order {
    /// The lowest first.
    pub fn ascending(by: SortBy) -> Self {
        Self { by: Some(by), is_descending: false }
    }

    /// The highest first.
    pub fn descending(by: SortBy) -> Self {
        Self { by: Some(by), is_descending: true }
    }
}

/// The keys of some records of a batch, as texts that sort as they should. A batch has few different ones, so each is
/// made only once.
pub(crate) struct SortKeys {
    /// By id: the key, and how many of the records have it.
    keys: Vec<(String, u64)>,
    /// For each record.
    ids: Vec<usize>,
}

impl SortKeys {
    pub fn of(order: Order, records: &RawRecords, numbers: &[usize]) -> Self {
        let id_of = |&number: &usize| match order.by {
            None => 0,
            Some(SortBy::Black) => records.string_id(Detail::BlackPlayer, number),
            Some(SortBy::White) => records.string_id(Detail::WhitePlayer, number),
            Some(SortBy::Event) => records.string_id(Detail::Event, number),
            Some(SortBy::Date) => records.string_id(Detail::Date, number),
            Some(SortBy::Plies) => split_setup(records.moves.get(number)).1.len(),
        };
        let ids: Vec<usize> = numbers.iter().map(id_of).collect();
        let mut keys = vec![(String::new(), 0); ids.iter().max().map_or(0, |most| most + 1)];
        for (&id, &number) in ids.iter().zip(numbers) {
            let (key, count) = &mut keys[id];
            if *count == 0
                && let Some(by) = order.by
            {
                *key = key_of(by, &records.get(number));
            }
            *count += 1;
        }
        Self { keys, ids }
    }

    pub fn counts(self) -> impl Iterator<Item = (String, u64)> {
        self.keys.into_iter().filter(|&(_, count)| count > 0)
    }

    /// Those of the `numbers` whose key is among the sorted `wanted`, each with its place there.
    pub fn among(&self, wanted: &[String], numbers: &[usize]) -> Vec<(u32, u32)> {
        let places: Vec<Option<usize>> =
            self.keys.iter().map(|(key, _)| wanted.binary_search(key).ok()).collect();
        numbers
            .iter()
            .zip(&self.ids)
            .filter_map(|(&number, &id)| Some((number as u32, places[id]? as u32)))
            .collect()
    }
}

fn key_of(by: SortBy, record: &RawRecord) -> String {
    match by {
        SortBy::Black => comparable(record.text(Detail::BlackPlayer)),
        SortBy::White => comparable(record.text(Detail::WhitePlayer)),
        SortBy::Event => comparable(record.text(Detail::Event)),
        SortBy::Date => record.iso_date().map(|date| date.to_string()).unwrap_or_default(),
        SortBy::Plies => format!("{:05}", record.played().len()),
    }
}
