//! A record as a tree with one line of play.

use super::{
    points::{WIDEST, letters_of, letters_off_the_board, longer_side},
    properties::write_property,
};
use crate::{
    board::{Colour, Size},
    error::{Result, bail},
    formats::{
        games::fields::stones_of,
        loss::{Loss, Losses},
    },
    record::{Detail, RawRecord},
    rules::{Move, Outcome},
};

pub(super) fn write(record: &RawRecord, out: &mut Vec<u8>) -> Result<()> {
    let size = record.size();
    if longer_side(size) > WIDEST {
        bail!(Refused, "sgf cannot hold a board over {WIDEST}x{WIDEST}; use jsonl");
    }
    if letters_off_the_board(size).is_none() && has_move_without_letters(record) {
        bail!(Refused, "sgf cannot hold a move off a {size} board; use jsonl");
    }
    out.extend(b"(;FF[4]GM[4]CA[UTF-8]");
    write_details(record, out);
    let setup = record.setup();
    for &colour in Colour::ALL {
        for (number, stone) in stones_of(&setup, colour).enumerate() {
            if number == 0 {
                out.extend([b'A', initial(colour)]);
            }
            write_point(stone, size, out);
        }
    }
    for &stone in record.played() {
        out.extend([b';', initial(stone.colour())]);
        write_point(stone, size, out);
    }
    out.extend(b")\n");
    Ok(())
}

pub(super) fn losses(record: &RawRecord) -> Losses {
    if has_move_without_letters(record) { Loss::OffBoardPoint.into() } else { Losses::default() }
}

fn has_move_without_letters(record: &RawRecord) -> bool {
    let size = record.size();
    let mut points = record.moves.iter().filter_map(|stone| stone.point());
    points.any(|point| !size.contains(point) && letters_of(point, size).is_none())
}

fn initial(colour: Colour) -> u8 {
    match colour {
        Colour::Black => b'B',
        Colour::White => b'W',
    }
}

fn write_details(record: &RawRecord, out: &mut Vec<u8>) {
    let size = record.size();
    if size.rows() == size.cols() {
        write_property("SZ", &size.rows().to_string(), out);
    } else {
        write_property("SZ", &format!("{}:{}", size.cols(), size.rows()), out);
    }
    if let Some(rule) = record.flags.rule() {
        write_property("RU", rule.name(), out);
    }
    match record.flags.recorded() {
        Some(Outcome::Black) => out.extend(b"RE[B+]"),
        Some(Outcome::White) => out.extend(b"RE[W+]"),
        Some(_) => out.extend(b"RE[0]"),
        None => {}
    }
    if let Some(colour) = record.flags.to_move() {
        out.extend([b'P', b'L', b'[', initial(colour), b']']);
    }
    write_property("PB", record.text(Detail::BlackPlayer), out);
    write_property("PW", record.text(Detail::WhitePlayer), out);
    write_property("EV", record.text(Detail::Event), out);
    write_property("DT", record.text(Detail::Date), out);
}

/// A pass is empty brackets. A move that has no letters becomes another move off the board.
fn write_point(stone: Move, size: Size, out: &mut Vec<u8>) {
    let letters =
        stone.point().and_then(|point| letters_of(point, size).or_else(|| letters_off_the_board(size)));
    match letters {
        Some([col, row]) => out.extend([b'[', col, row, b']']),
        None => out.extend(b"[]"),
    }
}
