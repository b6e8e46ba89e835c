//! The answers to the two programming exercises, each without its last line end.

use std::io::Write;

use fivescan::{Colour, Outcome, Record};

/// Baekjoon 2615: the winner's number, and the row and column from 1 of the line's first stone.
pub fn write_baekjoon(record: &Record, out: &mut Vec<u8>) {
    let line = record.verdict().line;
    let first = line.and_then(|line| record.size().row_col(line.points().next()?));
    match line.zip(first) {
        Some((line, (row, col))) => {
            let winner = if line.colour() == Colour::Black { 1 } else { 2 };
            write!(out, "{winner}\n{} {}", row + 1, col + 1).ok();
        }
        None => out.push(b'0'),
    }
}

/// Cờ caro: a sentence in Vietnamese.
pub fn write_xo(record: &Record, out: &mut Vec<u8>) {
    let answer = match record.verdict().outcome {
        Outcome::Black | Outcome::Both => "X thang",
        Outcome::White => "O thang",
        Outcome::Draw => "Hoa",
        Outcome::Unfinished => "Tran dau chua ket thuc",
    };
    out.extend(answer.as_bytes());
}
