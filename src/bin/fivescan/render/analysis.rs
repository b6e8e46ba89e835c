//! What `analyze` prints for a record.

use fivescan::{Analysis, Colour, MoveVerdict, Point, Record, Solution};
use indexmap::IndexMap;

use super::{
    numbers::{counted, spaced, thousands},
    table::{cells, table},
    terminal,
};

pub fn in_words(record: &Record, analysis: &Analysis, tried: Option<Point>) -> String {
    let game = &analysis.game;
    let state = if game.is_over() {
        "the game is over".into()
    } else {
        format!("{} to move", game.to_move().title())
    };
    let mut text = format!("{}: {state}", terminal::place(record));
    let mut list = |title: &str, items: Vec<String>| {
        let items = if items.is_empty() { "none".into() } else { items.join(", ") };
        text += &format!("\n  {title}: {items}");
    };
    if game.rule().restricts(Colour::Black) {
        list(
            "forbidden to Black",
            analysis.forbidden.iter().map(|(point, foul)| format!("{point} {foul}")).collect(),
        );
    }
    list("wins at once", analysis.wins.iter().map(Point::to_string).collect());
    if let Some(solution) = &analysis.vcf {
        list("VCF", solution_in_words(solution));
    }
    if let Some(solution) = &analysis.vct {
        list("VCT", solution_in_words(solution));
    }
    if let Some(solution) = &analysis.forced {
        list("forced win", solution_in_words(solution));
    }
    if let Some(point) = tried {
        let status = analysis.tried.as_ref().map_or("cannot be played", MoveVerdict::status);
        let line = analysis.tried.as_ref().and_then(MoveVerdict::line).filter(|line| !line.is_empty());
        list(&point.to_string(), [status.into()].into_iter().chain(line.map(spaced)).collect());
    }
    let named = |ply: usize| format!("move {ply} ({})", game.moves()[ply - 1].colour().title());
    let missed = |settled| analysis.missed_plies(settled).map(|plies| plies.map(named).collect::<Vec<_>>());
    if let Some(moves) = missed(true) {
        list("forced wins let go", moves);
    }
    if let Some(moves) = missed(false).filter(|moves| !moves.is_empty()) {
        list("unknown within the budget", moves);
    }
    text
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
        count("over", analysis.game.is_over().into());
        count("with a win at once", analysis.wins.len().min(1));
        for (solution, won, unknown) in [
            (&analysis.vcf, "with a win by fours", "unknown by fours"),
            (&analysis.vct, "with a win by threats", "unknown by threats"),
            (&analysis.forced, "with a forced win", "unknown whether won"),
        ] {
            if let Some(solution) = solution {
                count(won, solution.length().is_some().into());
                count(unknown, (*solution == Solution::Unknown).into());
            }
        }
        if let Some(plies) = analysis.missed_plies(true) {
            count("forced wins let go", plies.count());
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
