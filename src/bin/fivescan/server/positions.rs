//! The routes about one position, which need no records.

use fivescan::{Game, Point, Record, Rule, Size, Solution};
use serde_json::json;

use super::{
    job::Job,
    reply::{self, Answer, Refusal},
};
use crate::render::{diagram::Diagram, svg};

/// Some seconds, and some tens of megabytes.
const BUDGET: u64 = 20_000_000;

#[derive(clap::Args)]
struct Board {
    #[arg(long, default_value = "")]
    moves: String,
    #[arg(long, default_value = "15")]
    size: Size,
    #[arg(long, default_value = "freestyle")]
    rule: Rule,
}

impl Board {
    fn game(&self) -> fivescan::Result<Game> {
        Game::parse(&self.moves, self.size, self.rule)
    }
}

pub fn position(job: &Job) -> Answer {
    let game = job.query::<Board>()?.game()?;
    let forbidden: Vec<_> = game
        .forbidden_points()
        .into_iter()
        .map(|(point, foul)| json!({ "point": point, "foul": foul }))
        .collect();
    reply::json(&json!({
        "outcome": game.verdict().outcome,
        "story": Record::new(&game).describe(),
        "deciding_rows": game.deciding_rows(),
        "to_move": game.to_move(),
        "forbidden": forbidden,
        "wins": game.winning_points(),
    }))
}

pub fn picture(job: &Job) -> Answer {
    let game = job.query::<Board>()?.game()?;
    let record = Record::new(&game);
    let picture = svg::document(&Diagram::at_end(&record), &record.describe());
    reply::to_save(reply::whole("image/svg+xml", picture), "attachment; filename=board.svg")
}

pub fn solve(job: &Job) -> Answer {
    let game = job.query::<Board>()?.game()?;
    let by_fours = job.solver().win_by_fours(&game);
    let by_threats = if by_fours.length().is_some() {
        by_fours.clone()
    } else {
        job.solver().budget(BUDGET).win_by_threats(&game)
    };
    let forced = match by_threats {
        Solution::None => job.solver().budget(BUDGET).forced_win(&game),
        _ => by_threats.clone(),
    };
    reply::json(&json!({ "to_move": game.to_move(), "vcf": by_fours, "vct": by_threats, "forced": forced }))
}

pub fn prove(job: &Job) -> Answer {
    let (solution, proof) = job.solver().budget(BUDGET).prove(&job.query::<Board>()?.game()?);
    reply::json(&json!({ "vct": solution, "proof": proof }))
}

pub fn adjudicate(job: &Job) -> Answer {
    let adjudication = job.solver().adjudicate(&job.query::<Board>()?.game()?);
    reply::json(&adjudication.ok_or_else(|| Refusal::bad("the game is over"))?)
}

pub fn reply(job: &Job) -> Answer {
    reply::json(&json!({ "move": job.solver().reply(&job.query::<Board>()?.game()?) }))
}

#[derive(clap::Args)]
struct Attempt {
    #[arg(long)]
    point: Point,
    #[command(flatten)]
    board: Board,
}

pub fn try_four(job: &Job) -> Answer {
    let attempt: Attempt = job.query()?;
    reply::json(&job.solver().try_four(&attempt.board.game()?, attempt.point)?)
}

pub fn judge_move(job: &Job) -> Answer {
    let attempt: Attempt = job.query()?;
    reply::json(&job.solver().judge_move(&attempt.board.game()?, attempt.point)?)
}
