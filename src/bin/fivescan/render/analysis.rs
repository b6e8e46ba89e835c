//! What `analyze` prints for a record.

use std::io::Write;

use indexmap::IndexMap;

use fivescan::{By, Colour, Miss, Point, Record, Solution};
use serde::{Serialize, Serializer};

use super::{
    json,
    numbers::{counted, spaced, thousands},
    table::{cells, table},
    terminal,
};

pub struct Analysis {
    pub to_move: Colour,
    pub is_over: bool,
    pub forbidden: Vec<(Point, By)>,
    pub wins: Vec<Point>,
    /// `None` if it was not asked for.
    pub vcf: Option<Solution>,
    /// Likewise.
    pub missed: Option<Vec<Miss>>,
    /// Likewise.
    pub vct: Option<Solution>,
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
    vct: Option<&'a Solution>,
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
            vct: self.vct.as_ref(),
        };
        json::write_row_and(record, &fields, out);
    }

    pub fn write_text(&self, record: &Record, out: &mut Vec<u8>) {
        let state = if self.is_over {
            "the game is over".into()
        } else {
            format!("{} to move", self.to_move.title())
        };
        write!(out, "{}: {state}", terminal::place(record)).ok();
        let mut list = |title: &str, items: Vec<String>| {
            let items = if items.is_empty() { "none".into() } else { items.join(", ") };
            write!(out, "\n  {title}: {items}").ok();
        };
        if record.rule().is_some_and(|rule| rule.restricts(Colour::Black)) {
            list(
                "forbidden to Black",
                self.forbidden.iter().map(|(point, foul)| format!("{point} {foul}")).collect(),
            );
        }
        list("wins at once", self.wins.iter().map(Point::to_string).collect());
        if let Some(solution) = &self.vcf {
            list("forced win by fours", solution_in_words(solution));
        }
        if let Some(solution) = &self.vct {
            list("forced win by threats", solution_in_words(solution));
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

/// How often each answer came.
#[derive(Default)]
pub struct Totals {
    records: u64,
    counts: IndexMap<&'static str, u64>,
}

impl Totals {
    pub fn add(&mut self, analysis: &Analysis) {
        self.records += 1;
        let mut count = |what, number: usize| *self.counts.entry(what).or_default() += number as u64;
        count("over", analysis.is_over.into());
        count("with a win at once", analysis.wins.len().min(1));
        for (solution, won, unknown) in [
            (&analysis.vcf, "with a win by fours", "unknown by fours"),
            (&analysis.vct, "with a win by threats", "unknown by threats"),
        ] {
            if let Some(solution) = solution {
                count(won, solution.length().is_some().into());
                count(unknown, (*solution == Solution::Unknown).into());
            }
        }
        if let Some(plies) = analysis.missed_plies(false) {
            count("wins by fours let go", plies.len());
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.records += other.records;
        other.counts.iter().for_each(|(what, count)| *self.counts.entry(what).or_default() += count);
    }

    pub fn text(&self) -> String {
        let rows = self.counts.iter().map(|(what, &count)| cells![what, thousands(count)]);
        format!("\n{}\n{}", counted(self.records, "record"), table("l", rows))
    }
}
