//! The two programming exercises: their input as a format to write, and their answers.

use std::io::Write;

use crate::{
    board::{Colour, Size},
    error::{Result, bail},
    formats::{
        Format,
        games::codec::{Codec, Encoder, Reader, no_header},
        loss::{Loss, Losses},
    },
    record::{RawRecord, Record},
    rules::{Outcome, Rule, Verdict, judge_stones},
};

pub(crate) const BAEKJOON_CODEC: Codec = Codec {
    magic: None,
    reader: Reader::Text { looks_like: |_, _| false, read: super::read },
    encoder: Some(Encoder { header: no_header, write: write_baekjoon, losses: baekjoon_losses }),
};

pub(crate) const XO_CODEC: Codec = Codec {
    magic: None,
    reader: Reader::Text { looks_like: |_, _| false, read: |text, _, feed| super::caro::read(text, feed) },
    encoder: Some(Encoder { header: no_header, write: write_xo, losses: Losses::of_all_but_stones }),
};

const BAEKJOON_SIZE: Size = Size::of(19, 19);

/// A programming exercise that asks who has won on a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Exercise {
    /// Baekjoon 2615. Its answer is the winner's number, and the row and column from 1 of the line's first stone.
    Baekjoon,
    /// The cờ caro exercise. Its answer is a sentence in Vietnamese.
    Xo,
}

impl Exercise {
    /// The exercise whose input is `format`.
    pub fn of(format: Format) -> Option<Self> {
        match format {
            Format::Baekjoon => Some(Self::Baekjoon),
            Format::Xo => Some(Self::Xo),
            _ => None,
        }
    }

    /// The rule that it goes by.
    pub fn rule(self) -> Rule {
        match self {
            Self::Baekjoon => Rule::Standard,
            Self::Xo => Rule::Freestyle,
        }
    }

    /// The size of its boards, if they all have the same.
    pub fn size(self) -> Option<Size> {
        (self == Self::Baekjoon).then_some(BAEKJOON_SIZE)
    }

    /// Appends the verdict of `record` as an answer, without its last line end.
    pub fn write_answer(self, record: &Record, out: &mut Vec<u8>) {
        self.write_verdict(record.verdict(), record.size(), out);
    }

    /// The answer that a program must give to the final board, once that is written as its input.
    pub(crate) fn answer_to_input(self, record: &RawRecord) -> Vec<u8> {
        let mut answer = Vec::new();
        self.write_verdict(judge_stones(record.stones, self.rule()), record.size(), &mut answer);
        answer.push(b'\n');
        answer
    }

    fn write_verdict(self, verdict: Verdict, size: Size, out: &mut Vec<u8>) {
        if self == Self::Xo {
            out.extend(match verdict.outcome {
                Outcome::Black | Outcome::Both => "X thang".as_bytes(),
                Outcome::White => b"O thang",
                Outcome::Draw => b"Hoa",
                Outcome::Unfinished => b"Tran dau chua ket thuc",
            });
        } else if let Some(line) = verdict.line {
            let winner = if line.colour() == Colour::Black { 1 } else { 2 };
            write!(out, "{winner}\n{} {}", size.row(line.first) + 1, line.first.col + 1).ok();
        } else {
            out.push(b'0');
        }
    }
}

/// A smaller board goes into the top left corner, where its points keep their rows and columns.
fn write_baekjoon(record: &RawRecord, out: &mut Vec<u8>) -> Result<()> {
    let size = record.size();
    if size.rows().max(size.cols()) > BAEKJOON_SIZE.rows() {
        bail!(Refused, "baekjoon cannot hold a board over {BAEKJOON_SIZE}; use grid or xo");
    }
    for row in 0..BAEKJOON_SIZE.rows() {
        for col in 0..BAEKJOON_SIZE.cols() {
            let stone = size.point(row, col).and_then(|point| record.stones.get(point));
            out.extend([stone.map_or(b'0', |colour| b'1' + colour as u8), b' ']);
        }
        out.pop();
        out.push(b'\n');
    }
    out.push(b'\n');
    Ok(())
}

fn baekjoon_losses(record: &RawRecord) -> Losses {
    Losses::of_all_but_stones(record).with(Loss::Edge, record.size() != BAEKJOON_SIZE)
}

fn write_xo(record: &RawRecord, out: &mut Vec<u8>) -> Result<()> {
    let size = record.size();
    writeln!(out, "{} {}", size.rows(), size.cols())?;
    for row in 0..size.rows() {
        out.extend(
            (0..size.cols()).map(|col| {
                record.stones.get(size.at(row, col)).map_or(b'.', |colour| b"xo"[colour as usize])
            }),
        );
        out.push(b'\n');
    }
    Ok(())
}
