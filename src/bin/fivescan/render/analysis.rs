//! What `analyze` prints for a record.

use std::io::Write;

use fivescan::{By, Colour, Miss, Point, Record, Solution};
use serde::{Serialize, Serializer};

use super::{json, numbers::spaced, terminal};

pub struct Analysis {
    pub to_move: Colour,
    pub forbidden: Vec<(Point, By)>,
    pub wins: Vec<Point>,
    /// `None` if it was not asked for.
    pub vcf: Option<Solution>,
    /// Likewise.
    pub missed: Option<Vec<Miss>>,
}

#[derive(Serialize)]
struct Fields<'a> {
    to_move: Colour,
    #[serde(serialize_with = "as_map")]
    forbidden: &'a [(Point, By)],
    wins: &'a [Point],
    vcf: Option<&'a Solution>,
    missed: Option<Vec<usize>>,
    missed_unknown: Option<Vec<usize>>,
}

fn as_map<S: Serializer>(pairs: &[(Point, By)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().copied())
}

impl Analysis {
    /// The moves that let a win go, or with `is_unknown` those of which the budget could not tell.
    fn missed_plies(&self, is_unknown: bool) -> Option<Vec<usize>> {
        let misses =
            self.missed.as_ref()?.iter().filter(|miss| (miss.solution == Solution::Unknown) == is_unknown);
        Some(misses.map(|miss| miss.ply).collect())
    }

    /// The fields of `judge`, and then these.
    pub fn write_json(&self, record: &Record, out: &mut Vec<u8>) {
        let fields = Fields {
            to_move: self.to_move,
            forbidden: &self.forbidden,
            wins: &self.wins,
            vcf: self.vcf.as_ref(),
            missed: self.missed_plies(false),
            missed_unknown: self.missed_plies(true),
        };
        json::write_row_and(record, &fields, out);
    }

    pub fn write_text(&self, record: &Record, out: &mut Vec<u8>) {
        write!(out, "{}: {} to move", terminal::place(record), self.to_move.title()).ok();
        let mut list = |title: &str, items: Vec<String>| {
            let items = if items.is_empty() { "none".into() } else { items.join(", ") };
            write!(out, "\n  {title}: {items}").ok();
        };
        if record.rule().restricts(Colour::Black) {
            list(
                "forbidden to Black",
                self.forbidden.iter().map(|(point, foul)| format!("{point} {foul}")).collect(),
            );
        }
        list("wins at once", self.wins.iter().map(Point::to_string).collect());
        if let Some(solution) = &self.vcf {
            list("forced win by fours", solution_in_words(solution));
        }
        let named = |plies: Vec<usize>| {
            plies
                .iter()
                .map(|&ply| format!("move {ply} ({})", record.moves()[ply - 1].colour().title()))
                .collect()
        };
        if let Some(plies) = self.missed_plies(false) {
            list("forced wins let go", named(plies));
        }
        if let Some(plies) = self.missed_plies(true).filter(|plies| !plies.is_empty()) {
            list("unknown within the budget", named(plies));
        }
    }
}

fn solution_in_words(solution: &Solution) -> Vec<String> {
    match solution {
        Solution::Win { length, line, .. } => vec![format!("length {length}"), spaced(line)],
        Solution::None => Vec::new(),
        Solution::Unknown => vec!["unknown; a larger --budget may tell".into()],
    }
}
