//! A row per record, for scripts. Workers write rows straight to bytes, with no allocation.

use crate::{
    board::{Colour, Point},
    formats::escape,
    record::Record,
    rules::Outcome,
};

pub(crate) const CSV_HEADER: &str =
    "source,index,rows,cols,rule,outcome,by,ply,plies,line,recorded,black_player,white_player,findings";

#[inline]
fn number(out: &mut Vec<u8>, number: impl itoa::Integer) {
    out.extend(itoa::Buffer::new().format(number).as_bytes());
}

/// Appends the fields of [`CSV_HEADER`], without a line end.
pub(crate) fn csv(row: &Record, out: &mut Vec<u8>) {
    let word = |out: &mut Vec<u8>, word: Option<&str>| {
        out.push(b',');
        out.extend(word.unwrap_or("").as_bytes());
    };
    let count = |out: &mut Vec<u8>, count: Option<u64>| {
        out.push(b',');
        count.inspect(|&count| number(out, count));
    };
    escape::csv(out, row.source());
    [row.index(), row.size().rows() as u64, row.size().cols() as u64]
        .into_iter()
        .for_each(|n| count(out, Some(n)));
    word(out, Some(row.rule.name()));
    word(out, Some(row.verdict.outcome.name()));
    word(out, row.verdict.by.map(|by| by.name()));
    count(out, row.verdict.ply.map(u64::from));
    count(out, row.plies().map(|plies| plies as u64));
    out.push(b',');
    row.verdict.line.inspect(|line| escape::joined(out, line.points(), b" ", Point::write));
    word(out, row.recorded().map(Outcome::name));
    for &colour in Colour::ALL {
        out.push(b',');
        row.player(colour).inspect(|name| escape::csv(out, name));
    }
    out.push(b',');
    escape::joined(out, row.findings(), b" ", |finding, out| out.extend(finding.name().as_bytes()));
}

/// Appends a JSON object without its closing brace, so that a command can add fields.
pub(crate) fn open_json(row: &Record, out: &mut Vec<u8>) {
    #[inline(always)]
    fn field<T>(out: &mut Vec<u8>, key: &str, value: Option<T>, write: impl FnOnce(&mut Vec<u8>, T)) {
        out.extend(key.as_bytes());
        match value {
            Some(value) => write(out, value),
            None => out.extend(b"null"),
        }
    }
    field(out, "{\"source\":", Some(row.source()), escape::json);
    field(out, ",\"index\":", Some(row.index()), number);
    field(out, ",\"rows\":", Some(row.size().rows()), number);
    field(out, ",\"cols\":", Some(row.size().cols()), number);
    field(out, ",\"rule\":", Some(row.rule.name()), escape::json);
    field(out, ",\"outcome\":", Some(row.verdict.outcome.name()), escape::json);
    field(out, ",\"by\":", row.verdict.by.map(|by| by.name()), escape::json);
    field(out, ",\"ply\":", row.verdict.ply, number);
    field(out, ",\"plies\":", row.plies(), number);
    field(out, ",\"line\":", row.verdict.line, |out, line| {
        escape::json_words(out, line.points(), Point::write)
    });
    field(out, ",\"recorded\":", row.recorded().map(Outcome::name), escape::json);
    field(out, ",\"black_player\":", row.player(Colour::Black), escape::json);
    field(out, ",\"white_player\":", row.player(Colour::White), escape::json);
    out.extend(b",\"findings\":");
    escape::json_words(out, row.findings(), |finding, out| out.extend(finding.name().as_bytes()));
}

/// The answer to Baekjoon 2615, without its last line end.
pub(crate) fn baekjoon(row: &Record, out: &mut Vec<u8>) {
    match row.verdict.line.and_then(|line| Some((line.colour, row.size().row_col(line.first)?))) {
        Some((colour, (row, col))) => {
            out.extend(format!("{}\n{} {}", colour as u8 + 1, row + 1, col + 1).as_bytes())
        }
        None => out.push(b'0'),
    }
}

/// The answer to the cờ caro exercise, without its line end.
pub(crate) fn xo(row: &Record, out: &mut Vec<u8>) {
    out.extend(match row.verdict.outcome {
        Outcome::Black | Outcome::Both => &b"X thang"[..],
        Outcome::White => b"O thang",
        Outcome::Draw => b"Hoa",
        Outcome::Unfinished => b"Tran dau chua ket thuc",
    });
}
