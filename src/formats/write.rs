//! The formats that records can be written in, and what each cannot hold.

use super::{csv, grid, json, moves, npy, psq, sgf};
use crate::{
    board::{Colour, Size},
    error::{Result, bail},
    names::named,
    record::{Detail, RawRecord},
};

named! {
    /// A format to write.
    pub(crate) enum Target ("format to write") {
        Five = "five",
        Jsonl = "jsonl",
        Csv = "csv",
        Moves = "moves",
        Grid = "grid",
        Sgf = "sgf",
        Psq = "psq",
        Npy = "npy",
        Parquet = "parquet",
    }
}

/// What some records had and a format has no place for.
#[derive(Default, Clone, Copy)]
pub(crate) struct Losses(u8);

impl Losses {
    const NAMES: [&str; 8] = [
        "the order of moves",
        "board sizes (read it with --size)",
        "rules (read it with --rule)",
        "recorded results",
        "players",
        "events and dates",
        "the side to move",
        "where a move off the board was",
    ];

    pub fn add(&mut self, other: Self) {
        self.0 |= other.0;
    }

    pub fn names(self) -> Vec<&'static str> {
        crate::board::ones(self.0.into()).map(|bit| Self::NAMES[bit as usize]).collect()
    }
}

impl Target {
    pub fn losses(self, record: &RawRecord) -> Losses {
        let (flags, has) = (record.flags, |which| !record.text(which).is_empty());
        let is_bare = matches!(self, Self::Moves | Self::Grid | Self::Npy);
        let lost = [
            matches!(self, Self::Grid | Self::Npy) && flags.is_game(),
            self == Self::Moves && record.size() != Size::STANDARD,
            is_bare && flags.rule().is_some(),
            (is_bare || self == Self::Psq) && flags.recorded().is_some(),
            is_bare && (has(Detail::BlackPlayer) || has(Detail::WhitePlayer)),
            (is_bare || self == Self::Psq) && (has(Detail::Event) || has(Detail::Date)),
            (is_bare || self == Self::Psq) && flags.to_move().is_some(),
            self == Self::Sgf && lacks_sgf_letters(record),
        ];
        Losses(lost.into_iter().rev().fold(0, |bits, lost| bits << 1 | u8::from(lost)))
    }

    /// What comes before the records. Only `npy` needs to know of them.
    pub fn header(self, count: u64, size: Size) -> Vec<u8> {
        match self {
            Self::Csv => csv::HEADER.into(),
            Self::Npy => npy::header(count, size),
            _ => Vec::new(),
        }
    }

    /// Appends a record, unless it would come back as another game.
    pub fn write(self, record: &RawRecord, out: &mut Vec<u8>) -> Result<()> {
        let size = record.size();
        let is_plain_game = || record.flags.is_game() && record.played().len() == record.moves.len();
        let alternates = || {
            (0..)
                .zip(record.moves)
                .all(|(ply, stone)| stone.point().is_some() && stone.colour() == Colour::after(ply))
        };
        match self {
            Self::Moves | Self::Psq if !is_plain_game() => {
                bail!("{self} cannot hold stones that were not played in order; use jsonl or sgf")
            }
            Self::Psq if !alternates() => {
                bail!("psq cannot hold a pass or a move out of turn; use jsonl or sgf")
            }
            Self::Sgf if size.rows().max(size.cols()) > sgf::WIDEST => {
                bail!("sgf cannot hold a board over 52x52; use jsonl")
            }
            Self::Sgf if sgf::off_the_board(size).is_none() && lacks_sgf_letters(record) => {
                bail!("sgf cannot hold a move off a {size} board; use jsonl")
            }
            Self::Five | Self::Parquet => bail!("{self} is written in columns, not record by record"),
            Self::Jsonl => json::write(record, out),
            Self::Csv => csv::write(record, out),
            Self::Moves => moves::write(record, out),
            Self::Grid => grid::write(record, out),
            Self::Sgf => sgf::write(record, out),
            Self::Psq => psq::write(record, out),
            Self::Npy => npy::write(record, out),
        }
        Ok(())
    }
}

fn lacks_sgf_letters(record: &RawRecord) -> bool {
    let size = record.size();
    let mut points = record.moves.iter().filter_map(|stone| stone.point());
    points.any(|point| !size.contains(point) && sgf::letters(point, size).is_none())
}

/// The colour that a reader will expect of the first move.
pub(super) fn first_to_move(record: &RawRecord) -> Colour {
    let setup = crate::rules::split_setup(record.moves).0;
    record.flags.to_move().unwrap_or_else(|| crate::rules::due_after(setup))
}

/// The names and values of a record's details; one that is missing is empty.
pub(super) fn details<'a>(record: &RawRecord<'a>) -> [(&'static str, &'a str); 7] {
    let flags = record.flags;
    [
        ("rule", flags.rule().map_or("", |rule| rule.name())),
        ("to_move", flags.to_move().map_or("", Colour::name)),
        ("recorded", flags.recorded().map_or("", |result| result.name())),
        ("black_player", record.text(Detail::BlackPlayer)),
        ("white_player", record.text(Detail::WhitePlayer)),
        ("event", record.text(Detail::Event)),
        ("date", record.text(Detail::Date)),
    ]
}
