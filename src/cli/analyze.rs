use std::path::PathBuf;

use super::{
    Console, Status,
    args::{Inputs, by_extension},
    listing::{Lines, Listing},
};
use crate::{
    By, Point, Row, Rule, Size, error::Result, formats::escape, record::Batch, render::terminal, rules,
    scan::Grain,
};

/// List forbidden points and winning points at each record's last position
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fivescan analyze games.sgf --rule renju --format jsonl")]
pub(super) struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// What to print [default: as the extension of -o says, else text]
    #[arg(long)]
    format: Option<Style>,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Style {
    Text,
    Json,
    Jsonl,
}

struct Analysis {
    forbidden: Vec<(Point, By)>,
    wins: Vec<Point>,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let style = self.format.or_else(|| by_extension(self.output.as_deref())).unwrap_or(Style::Text);
        let scan = self.inputs.scan(console)?;
        let mut listing =
            Listing::new(self.inputs.sink(self.output.as_deref())?, console, None, style == Style::Json)?;
        let judge = &scan.judge;
        let add = |lines: &mut Lines, batch: &Batch| {
            let mut board = rules::Lines::new(Size::STANDARD);
            for row in judge.judge(batch)?.rows() {
                board.load(row.record.stones);
                let forbidden = if row.rule == Rule::Renju { board.forbidden_points() } else { Vec::new() };
                let analysis =
                    Analysis { forbidden, wins: board.winning_points(row.record.to_move(), row.rule) };
                lines.push(style == Style::Json, |out| {
                    if style == Style::Text { analysis.text(&row, out) } else { analysis.json(&row, out) }
                });
            }
            Ok(())
        };
        scan.fold(Grain::Fine, &add, &mut |lines| listing.put(lines))?;
        listing.finish("").map(|()| Status::Done)
    }
}

impl Analysis {
    fn json(&self, row: &Row, out: &mut Vec<u8>) {
        crate::render::rows::open_json(row, out);
        out.extend(
            [",\"to_move\":\"", row.record.to_move().name(), "\",\"forbidden\":{"]
                .iter()
                .flat_map(|text| text.bytes()),
        );
        escape::joined(out, &self.forbidden, b",", |(point, foul), out| {
            out.push(b'"');
            point.write(out);
            out.extend(b"\":");
            escape::json(out, foul.name());
        });
        out.extend(b"},\"wins\":");
        escape::json_words(out, self.wins.iter().copied(), Point::write);
        out.push(b'}');
    }

    fn text(&self, row: &Row, out: &mut Vec<u8>) {
        out.extend(format!("{}: {} to move", terminal::place(row), row.record.to_move().title()).as_bytes());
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
    }
}
