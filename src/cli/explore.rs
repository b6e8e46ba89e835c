use std::path::PathBuf;

use serde_json::json;

use super::{
    Console, Status,
    args::{Inputs, TextOrJson, by_extension},
};
use crate::{
    Colour,
    error::Result,
    record::Batch,
    render::{
        diagram::Diagram,
        stats::{score, spaced},
        table::{cells, table},
        terminal::{self, counted, percent, thousands},
    },
    scan::Grain,
    search::{Continuations, Explored, Filter, Position, Query},
    stats::{ResultCounts, Results, Score},
};

/// Show what was played next from a position, how often, and how it scored
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fivescan explore games.five --position 'h8 i9 j8'")]
pub(super) struct Args {
    /// Moves such as 'h8 i9 j8', reached in any order and under any symmetry [default: the empty board]
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true)]
    position: Option<Position>,
    /// What to print [default: as the extension of -o says, else text]
    #[arg(long)]
    format: Option<TextOrJson>,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    filter: Filter,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let position = self.position.unwrap_or_default();
        self.inputs.size.map(|size| position.check_fits(size)).transpose()?;
        let (scan, sink) = (self.inputs.scan(console)?, self.inputs.sink(self.output.as_deref())?);
        let (judge, query) =
            (&scan.judge, Query { position: Some(position.clone()), pattern: None, filter: self.filter });
        let mut all = Continuations::default();
        scan.fold(
            Grain::Coarse,
            &|part: &mut Continuations, batch: &Batch| part.add(&query, judge, batch),
            &mut |part| {
                all.merge(part);
                Ok(())
            },
        )?;
        let explored = all.on(self.inputs.size, &position);
        position.check_fits(explored.size)?;
        if explored.elsewhere > 0 {
            console.note(&format!(
                "left out {} on boards other than {}; --size chooses",
                counted(explored.elsewhere, "record"),
                explored.size
            ));
        }
        if self.format.or_else(|| by_extension(self.output.as_deref())) == Some(TextOrJson::Json) {
            sink.finish_json(&as_json(&explored, position.to_move()), console)?;
        } else {
            let text = as_text(&explored, &position, sink.has_colour());
            sink.finish(text, console)?;
        }
        Ok(Status::flagged_if(explored.results.games() == 0))
    }
}

fn score_for(side: Colour, results: Results) -> Option<Score> {
    let black = results.black_score()?;
    Some(if side == Colour::Black {
        black
    } else {
        Score { score: 1.0 - black.score, low: 1.0 - black.high, high: 1.0 - black.low }
    })
}

fn as_json(explored: &Explored, to_move: Colour) -> serde_json::Value {
    let figures = |results: Results| json!({ "games": results.games(), "results": ResultCounts::from(results), "score": score_for(to_move, results) });
    let moves = explored.moves.iter().map(|next| {
        let mut fields = figures(next.results);
        (fields["move"], fields["same_as"]) = (next.stone.to_string().into(), json!(next.alike));
        fields
    });
    let mut fields = figures(explored.results);
    (fields["size"], fields["to_move"], fields["moves"]) =
        (json!(explored.size), json!(to_move), moves.collect());
    fields
}

fn as_text(explored: &Explored, position: &Position, colour: bool) -> String {
    let (games, side) = (explored.results.games(), position.to_move());
    if games == 0 {
        return "No record reaches this position.\n".into();
    }
    // X and O would look like stones.
    let labels = || {
        ('A'..='Z')
            .filter(|label| !"XO".contains(*label))
            .map(String::from)
            .chain(std::iter::repeat_with(|| "+".into()))
    };
    let mut diagram = Diagram::new(explored.size);
    diagram.stones.extend(position.stones.iter().map(|stone| (stone.target(), (stone.colour(), None))));
    diagram.labels.extend(
        explored.moves.iter().zip(labels()).filter_map(|(next, label)| Some((next.stone.point()?, label))),
    );
    let rows = explored.moves.iter().zip(labels()).map(|(next, label)| {
        let (Results([black, white, draw, _]), played) = (next.results, next.results.games());
        cells![
            label,
            next.stone,
            thousands(played),
            percent(played, games),
            black,
            white,
            draw,
            score(score_for(side, next.results)),
            spaced(&next.alike)
        ]
    });
    let header = cells![
        "",
        "move",
        "games",
        "share",
        "black",
        "white",
        "draw",
        format!("{}'s score", side.title()),
        "same as"
    ];
    let (board, table) =
        (terminal::board(&diagram, false, colour), table("llrrrrrrl", [header].into_iter().chain(rows)));
    format!(
        "{board}\n{}; {} to move scores {}\n\n{table}",
        counted(games, "record"),
        side.title(),
        score(score_for(side, explored.results))
    )
}
