//! A record as a row.

use crate::{
    board::{Colour, Size},
    error::Result,
    formats::{
        games::fields::{self, Extras},
        loss::{Loss, Losses},
        text::escape,
    },
    record::{Detail, RawRecord, Termination},
    rules::{Move, notation::write_moves},
};

pub(super) fn header(_count: u64, _size: Size) -> Vec<u8> {
    "rows,cols,rule,to_move,recorded,black_player,white_player,event,date,black_stones,white_stones,moves,\
     termination,book_plies,sample,tags,annotations,opening,iso_date\n"
        .into()
}

/// The `csv` crate cannot be told to quote a cell for a semicolon in it, as [`escape::csv`] does.
pub(super) fn write(record: &RawRecord, out: &mut Vec<u8>) -> Result<()> {
    let start = out.len();
    let size = record.size();
    out.extend(format!("{},{},", size.rows(), size.cols()).as_bytes());
    for (_, value) in fields::details(record) {
        escape::csv(out, value);
        out.push(b',');
    }
    let setup = record.setup();
    for &colour in Colour::ALL {
        escape::joined(out, fields::stones_of(&setup, colour), b" ", Move::write);
        // Empty brackets tell a position without stones from a game without moves.
        if setup.is_empty() && !record.flags.is_game() {
            out.extend(b"[]");
        }
        out.push(b',');
    }
    // A spreadsheet would take the minus signs of a pass for the start of a formula.
    if record.played().first().is_some_and(|first| first.point().is_none()) {
        out.push(b'\'');
    }
    write_moves(record.played(), record.first_to_move(), b" ", out);
    let extras = Extras::of(record);
    let book_plies = extras.book_plies.map(|plies| plies.to_string());
    let iso_date = record.iso_date().map(|date| date.to_string());
    let termination = record.facts.termination().map(Termination::name);
    for cell in [
        termination,
        book_plies.as_deref(),
        extras.sample,
        extras.tags.as_deref(),
        extras.annotations.as_deref(),
        record.opening_name(),
        iso_date.as_deref(),
    ] {
        out.push(b',');
        cell.into_iter().for_each(|cell| escape::csv(out, cell));
    }
    out.push(b'\n');
    fields::check_length(start, out)
}

pub(super) fn losses(record: &RawRecord) -> Losses {
    let details = &record.texts[..Detail::Source as usize];
    Losses::of_tree(record).with(Loss::Spelling, details.iter().copied().any(escape::is_changed_in_a_cell))
}
