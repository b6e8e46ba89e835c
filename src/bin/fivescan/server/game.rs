//! The routes about one record.

use std::sync::Arc;

use fivescan::{
    Format, Game, MoveTree, OwnedRecord, Scan, Writer, add_lines_to_sgf,
    search::{Pattern, Position},
};
use http_body_util::{BodyExt, Limited};
use hyper::{StatusCode, body::Incoming};
use serde_json::json;
use tokio::{sync::Semaphore, time::timeout};

use super::{
    connection::PATIENCE,
    download::name_losses,
    job::Job,
    records::row,
    reply::{self, Answer, Refusal},
};
use crate::render::replay::Replay;

#[derive(clap::Args)]
struct Which {
    #[arg(long, required_unless_present = "key")]
    id: Option<u64>,
    #[arg(long)]
    key: Option<String>,
    #[arg(long)]
    turn: Option<Position>,
}

struct Found {
    place: u64,
    /// As it is to be shown.
    record: OwnedRecord,
    /// That of the record as it is served.
    key: String,
    is_turned: bool,
}

impl Which {
    fn find(&self, scan: &Scan) -> Result<Found, Refusal> {
        let likely = self.id.unwrap_or(0);
        let (found, cause) = match &self.key {
            Some(key) => (
                scan.record_with_key(key, likely)?,
                "that game is in none of the files that are served".into(),
            ),
            None => (scan.nth(likely)?.map(|record| (likely, record)), format!("there is no game {likely}")),
        };
        let (place, record) = found.ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, cause))?;
        let turned = self
            .turn
            .as_ref()
            .map(|position| position.turn_to_match(&record.record()))
            .transpose()?
            .flatten();
        Ok(Found {
            place,
            key: record.record().key(),
            is_turned: turned.is_some(),
            record: turned.unwrap_or(record),
        })
    }
}

#[derive(clap::Args)]
struct Whole {
    #[arg(long)]
    pattern: Option<Pattern>,
    #[arg(long, requires = "pattern")]
    either_colour: bool,
    #[command(flatten)]
    which: Which,
}

pub fn whole(job: &Job) -> Answer {
    let Whole { pattern, either_colour, which } = job.query()?;
    let found = which.find(&job.scan()?)?;
    let record = found.record.record();
    let pattern = if either_colour { pattern.map(Pattern::in_either_colour) } else { pattern };
    let shape = pattern.and_then(|pattern| pattern.first_in(&record));
    let tree = MoveTree::of(&record);
    let mut game = row(Some(found.place), &record);
    game["key"] = found.key.into();
    game["turned"] = found.is_turned.into();
    game["shape"] = json!(shape.map(|(ply, points)| json!({ "ply": ply, "points": points })));
    game["replay"] = json!(Replay::of(&record));
    game["tree_error"] = json!(tree.as_ref().err().map(ToString::to_string));
    game["tree"] = json!(tree.ok());
    game["tags"] = json!(record.tags().collect::<Vec<_>>());
    game["annotations"] = json!(record.annotations());
    reply::json(&game)
}

pub fn review(job: &Job) -> Answer {
    let found = job.query::<Which>()?.find(&job.scan()?.require_rule())?;
    let record = found.record.record();
    reply::json(&job.solver().review(&record.game(), record.book_plies(), record.recorded()))
}

/// The record as SGF, with each line of the body as a further variation.
pub async fn save(job: Job, body: Incoming, turns: &Arc<Semaphore>) -> Answer {
    const LONGEST_BODY: usize = 16 << 20;
    let body = timeout(PATIENCE, Limited::new(body, LONGEST_BODY).collect())
        .await
        .map_err(|_| Refusal::bad("the upload has stalled"))?
        .map_err(|error| Refusal::bad(format!("the lines, of at most 16 MiB, cannot be read: {error}")))?
        .to_bytes();
    job.run(turns, move |job| {
        let found = job.query::<Which>()?.find(&job.scan()?)?;
        let record = found.record.record();
        let (size, rule) = (record.size(), record.game().rule());
        let read = |line: &str| Game::parse(line, size, rule).map(|game| game.moves().to_vec());
        let lines = String::from_utf8_lossy(&body).lines().map(read).collect::<Result<Vec<_>, _>>()?;
        let mut sgf = Vec::new();
        let mut writer = Writer::new(&mut sgf, Format::Sgf)?.without_folders();
        writer.write(&record)?;
        let written = writer.finish()?;
        let mut response = reply::whole("application/x-go-sgf", add_lines_to_sgf(&sgf, size, &lines)?);
        name_losses(&mut response, &written)?;
        reply::to_save(response, "attachment; filename=game.sgf")
    })
    .await
}
