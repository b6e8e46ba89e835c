//! Moves as text: `h8 i9`, with `--` for a pass, and `b:` or `w:` before a move by the side that is not due.

use super::{
    Move,
    even_list::{PLAIN_GAPS, read_even_list},
};
use crate::{
    board::{Colour, Point},
    error::{Result, bail, quoted},
};

/// Appends the moves in `text`, of which the first is `due`'s, and returns whose move would be next.
///
/// It takes `h8i9`, `h8 i9`, `h8-i9` and `1. h8, i9`. On an error, the moves before it have been appended.
pub(crate) fn read_moves(text: &[u8], mut due: Colour, moves: &mut Vec<Move>) -> Result<Colour> {
    if let Some(next) = read_even_list(text, &PLAIN_GAPS, due, moves) {
        return Ok(next);
    }
    let mut at = 0;
    loop {
        at = read_plain_moves(text, at, &mut due, moves);
        if at == text.len() {
            return Ok(due);
        }
        let Some((token, length)) = read_token(&text[at..]) else {
            let word = text[at..].split(|byte| b" ,;\t\n".contains(byte)).next().unwrap_or_default();
            bail!("{}, at character {}, is not a move such as h8", quoted(word), at + 1);
        };
        match token {
            Token::Stone(point) => {
                moves.push(Move::play(due, point));
                due = due.other();
            }
            Token::Pass => {
                moves.push(Move::pass(due));
                due = due.other();
            }
            Token::Side(colour) => due = colour,
            Token::Filler => {}
        }
        at += length;
    }
}

enum Token {
    Stone(Point),
    Pass,
    /// `b:` or `w:`.
    Side(Colour),
    /// A separator, or a move's number.
    Filler,
}

/// The token at the start of `text`, and its length.
fn read_token(text: &[u8]) -> Option<(Token, usize)> {
    match text {
        [b'-', b'-', ..] => return Some((Token::Pass, 2)),
        [b'b' | b'B', b':', ..] => return Some((Token::Side(Colour::Black), 2)),
        [b'w' | b'W', b':', ..] => return Some((Token::Side(Colour::White), 2)),
        // An en dash, or an arrow.
        [0xe2, 0x80, 0x93, ..] | [0xe2, 0x86, 0x92, ..] => return Some((Token::Filler, 3)),
        [b'-', b'>', ..] => return Some((Token::Filler, 2)),
        [b' ' | b',' | b'\t' | b'\n' | b';' | b'"' | b'\'' | b'[' | b']' | b'_', ..] => {
            return Some((Token::Filler, 1));
        }
        _ => {}
    }
    // A dash joins two moves. With nothing after it, it may be half of a pass.
    if let [b'-', rest @ ..] = text
        && Point::read(rest.trim_ascii_start()).is_some()
    {
        return Some((Token::Filler, 1));
    }
    if let Some((point, length)) = Point::read(text) {
        return Some((Token::Stone(point), length));
    }
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    if digits > 0 && text.get(digits) == Some(&b'.') {
        return Some((Token::Filler, digits + 1));
    }
    text.get(..4).filter(|word| word.eq_ignore_ascii_case(b"pass")).map(|word| (Token::Pass, word.len()))
}

/// Reads on from `at` while moves are a letter, one or two digits, and perhaps a space or a comma, as nearly
/// all are. Returns where it stopped.
///
/// Whether a move has one digit or two is as good as random, so a branch on it would often be mispredicted.
/// The lengths are computed instead.
#[inline]
fn read_plain_moves(text: &[u8], mut at: usize, due: &mut Colour, moves: &mut Vec<Move>) -> usize {
    const LOWER_CASE_BIT: u8 = 0x20;
    while let Some(&[letter, first, second, third]) = text.get(at..).and_then(<[u8]>::first_chunk) {
        let col = (letter | LOWER_CASE_BIT).wrapping_sub(b'a');
        let first_digit = first.wrapping_sub(b'0');
        let second_digit = second.wrapping_sub(b'0');
        let has_two_digits = second_digit < 10;
        let two_digits = first_digit.wrapping_mul(10).wrapping_add(second_digit);
        let rank = std::hint::select_unpredictable(has_two_digits, two_digits, first_digit);
        let after = std::hint::select_unpredictable(has_two_digits, third, second);
        if (col >= 26) | (first_digit >= 10) | after.is_ascii_digit() {
            break;
        }
        moves.push(Move::play(*due, Point { col, rank }));
        *due = due.other();
        at += 2 + usize::from(has_two_digits) + usize::from((after == b' ') | (after == b','));
    }
    at
}

/// The prefix that gives a move to `colour`.
pub(crate) fn side_prefix(colour: Colour) -> &'static str {
    match colour {
        Colour::Black => "b:",
        Colour::White => "w:",
    }
}

/// Appends moves as [`read_moves`] reads them, with a colour only where it is not the one due.
pub(crate) fn write_moves(moves: &[Move], mut due: Colour, between: &[u8], out: &mut Vec<u8>) {
    for (number, stone) in moves.iter().enumerate() {
        if number > 0 {
            out.extend(between);
        }
        write_move(*stone, due, out);
        due = stone.colour().other();
    }
}

/// Appends a move, with its colour only if that is not the one due.
#[inline]
pub(crate) fn write_move(stone: Move, due: Colour, out: &mut Vec<u8>) {
    if stone.colour() != due {
        out.extend(side_prefix(stone.colour()).as_bytes());
    }
    stone.write(out);
}

/// Moves from an empty board as text, such as `h8 i9`.
pub(crate) fn moves_text(moves: &[Move]) -> String {
    let mut text = Vec::new();
    write_moves(moves, Colour::Black, b" ", &mut text);
    String::from_utf8_lossy(&text).into()
}
