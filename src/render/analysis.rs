//! What `analyze` prints for a record.

use super::{rows, stats::spaced, terminal};
use crate::{
    board::Point,
    formats::escape,
    record::Record,
    rules::{By, Rule},
    tactics::{Missed, Vcf},
};

pub(crate) struct Analysis {
    pub forbidden: Vec<(Point, By)>,
    pub wins: Vec<Point>,
    pub vcf: Option<Vcf>,
    pub missed: Option<Missed>,
}

impl Analysis {
    /// The fields of `judge`, and then these.
    pub fn json(&self, row: &Record, out: &mut Vec<u8>) {
        rows::open_json(row, out);
        out.extend(b",\"to_move\":");
        escape::json(out, row.raw.to_move().name());
        out.extend(b",\"forbidden\":{");
        escape::joined(out, &self.forbidden, b",", |(point, foul), out| {
            out.push(b'"');
            point.write(out);
            out.extend(b"\":");
            escape::json(out, foul.name());
        });
        out.extend(b"},\"wins\":");
        escape::json_words(out, self.wins.iter().copied(), Point::write);
        out.extend(b",\"vcf\":");
        match &self.vcf {
            None => out.extend(b"null"),
            Some(Vcf::None) => out.extend(br#"{"status":"none","length":null,"line":null}"#),
            Some(Vcf::Unknown) => out.extend(br#"{"status":"unknown","length":null,"line":null}"#),
            Some(Vcf::Win { length, line }) => {
                out.extend(format!(r#"{{"status":"win","length":{length},"line":"#).as_bytes());
                escape::json_words(out, line.iter().copied(), Point::write);
                out.push(b'}');
            }
        }
        match &self.missed {
            None => out.extend(br#","missed":null,"missed_unknown":null}"#),
            Some(Missed { plies, unknown }) => out.extend(
                format!(r#","missed":{plies:?},"missed_unknown":{unknown:?}}}"#).replace(' ', "").as_bytes(),
            ),
        }
    }

    pub fn text(&self, row: &Record, out: &mut Vec<u8>) {
        out.extend(format!("{}: {} to move", terminal::place(row), row.raw.to_move().title()).as_bytes());
        let mut list = |title: &str, items: Vec<String>| {
            out.extend(
                format!("\n  {title}: {}", if items.is_empty() { "none".into() } else { items.join(", ") })
                    .as_bytes(),
            );
        };
        if row.rule == Rule::Renju {
            list(
                "forbidden to Black",
                self.forbidden.iter().map(|(point, foul)| format!("{point} {foul}")).collect(),
            );
        }
        list("wins at once", self.wins.iter().map(Point::to_string).collect());
        match &self.vcf {
            None => {}
            Some(Vcf::None) => list("forced win by fours", Vec::new()),
            Some(Vcf::Unknown) => {
                list("forced win by fours", vec!["unknown; a larger --budget may tell".into()])
            }
            Some(Vcf::Win { length, line }) => {
                list("forced win by fours", vec![format!("length {length}"), spaced(line)])
            }
        }
        if let Some(Missed { plies, unknown }) = &self.missed {
            let named = |plies: &[usize]| {
                plies
                    .iter()
                    .map(|&ply| format!("move {ply} ({})", row.raw.played()[ply - 1].colour().title()))
                    .collect()
            };
            list("forced wins let go", named(plies));
            if !unknown.is_empty() {
                list("unknown within the budget", named(unknown));
            }
        }
    }
}
