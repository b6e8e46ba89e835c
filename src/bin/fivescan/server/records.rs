//! The routes that read the records.

use std::collections::BTreeSet;

use clap::value_parser;
use fivescan::{
    Colour, OwnedRecord, Puzzles, Questions, Record, Rule, Scan, Size,
    search::{Order, SortBy},
    stats::{RatingSettings, Settings, Statistics},
};
use hyper::StatusCode;
use serde_json::{Value, json};

use super::{
    job::{Job, Selection},
    reply::{self, Answer, Refusal},
};
use crate::render::replay::Replay;

/// The row of `judge`, with the record's place and what a list shows.
fn row(place: Option<u64>, record: &Record) -> Value {
    let mut row = json!(record);
    row["id"] = json!(place);
    row["result"] = json!(record.result());
    row["disputed"] = json!(record.is_disputed());
    row["event"] = json!(record.event());
    row["date"] = json!(record.iso_date().map(|date| date.to_string()).or(record.date().map(String::from)));
    row["opening"] = json!(record.opening_name());
    row["match_ply"] = json!(record.match_ply());
    row
}

#[derive(clap::Args)]
struct Games {
    #[arg(long)]
    sort: Option<SortBy>,
    #[arg(long, requires = "sort")]
    descending: bool,
    #[arg(long, default_value_t = 0)]
    offset: u64,
    #[arg(long, default_value_t = 50, value_parser = value_parser!(u16).range(..=500))]
    limit: u16,
    #[command(flatten)]
    selection: Selection,
}

pub fn games(job: &Job) -> Answer {
    let query: Games = job.query()?;
    let order = query.sort.map(if query.descending { Order::descending } else { Order::ascending });
    let page =
        query.selection.scan(job)?.page(order.unwrap_or_default(), query.offset, query.limit.into())?;
    let games: Vec<Value> =
        page.records.iter().map(|(place, record)| row(*place, &record.record())).collect();
    reply::json(&json!({ "total": page.total, "games": games }))
}

#[derive(clap::Args)]
struct OneGame {
    #[arg(long)]
    id: u64,
}

fn record_of(job: &Job, scan: &Scan) -> Result<(u64, OwnedRecord), Refusal> {
    let OneGame { id } = job.query()?;
    let missing = || Refusal::new(StatusCode::NOT_FOUND, format!("there is no game {id}"));
    Ok((id, scan.nth(id)?.ok_or_else(missing)?))
}

pub fn game(job: &Job) -> Answer {
    let (id, record) = record_of(job, &job.scan()?)?;
    let record = record.record();
    let mut game = row(Some(id), &record);
    game["replay"] = json!(Replay::of(&record));
    game["tags"] = json!(record.tags().collect::<Vec<_>>());
    game["annotations"] = json!(record.annotations());
    reply::json(&game)
}

pub fn review(job: &Job) -> Answer {
    let (_, record) = record_of(job, &job.scan()?.require_rule())?;
    let record = record.record();
    reply::json(&job.solver().review(&record.game(), record.book_plies(), record.recorded()))
}

#[derive(clap::Args)]
struct Explore {
    #[arg(long)]
    size: Option<Size>,
    #[command(flatten)]
    selection: Selection,
}

pub fn explore(job: &Job) -> Answer {
    let query: Explore = job.query()?;
    let scan = query.selection.scan(job)?;
    let scan = query.size.iter().try_fold(scan, |scan, size| scan.with("size", &size.to_string()))?;
    let next_moves = scan.next_moves(&scan.current_filter().sought_position().unwrap_or_default())?;
    let mut answer = json!(next_moves);
    answer["on_other_sizes"] = next_moves.on_other_sizes.into();
    reply::json(&answer)
}

pub fn statistics(job: &Job) -> Answer {
    const MOST_PLAYERS: usize = 1000;
    const MOST_IN_CROSS_TABLE: usize = 40;
    const MOST_HEATMAPS: usize = 4;
    let tally =
        job.query::<Selection>()?.scan(job)?.skip_annotations().tally(&Settings::default().how_won())?;
    let mut statistics = tally.statistics(Statistics::COMMON_OPENINGS, &RatingSettings::default())?;
    let player_count = statistics.players.len();
    // The sort is stable, so the pools stay apart, and each in the order of its ratings.
    statistics.players.sort_by_key(|player| player.provisional);
    statistics.players.truncate(MOST_PLAYERS);
    statistics.heatmaps.truncate(MOST_HEATMAPS);
    let best: BTreeSet<&str> =
        statistics.players.iter().take(MOST_IN_CROSS_TABLE).map(|player| &*player.name).collect();
    statistics.cross_table.retain(|met| best.contains(&*met.player) && best.contains(&*met.opponent));
    let mut answer = json!(statistics);
    answer["player_count"] = player_count.into();
    reply::json(&answer)
}

#[derive(clap::Args)]
struct PuzzleSet {
    #[arg(long, default_value_t = 0)]
    offset: u64,
    #[arg(long, default_value_t = 12, value_parser = value_parser!(u8).range(1..=60))]
    limit: u8,
    #[arg(long, default_value_t = 2)]
    min_length: u32,
    #[command(flatten)]
    selection: Selection,
}

pub fn puzzles(job: &Job) -> Answer {
    const MOST_GAMES: usize = 2000;
    const BUDGET: u64 = 100_000;
    let query: PuzzleSet = job.query()?;
    let page = query.selection.scan(job)?.skip_annotations().require_rule().page(
        Order::default(),
        query.offset,
        MOST_GAMES,
    )?;
    let wanted = Puzzles::of_length(query.min_length).with_played_wins().unique();
    let questions = Questions { missed: true, puzzles: Some(wanted), ..Questions::default() };
    let mut solver = job.solver().budget(BUDGET);
    let mut puzzles = Vec::new();
    let mut next = query.offset;
    for (id, record) in &page.records {
        if puzzles.len() == usize::from(query.limit) || job.is_given_up() {
            break;
        }
        next += 1;
        let record = record.record();
        // The positions of one game are mostly much alike, so it gives only its longest.
        let found = solver
            .analyze(&record, &questions)
            .and_then(|analysis| analysis.puzzles)
            .unwrap_or_default()
            .puzzles;
        puzzles.extend(found.iter().max_by_key(|puzzle| puzzle.solution.length()).map(|puzzle| {
            json!({
                "id": id,
                "ply": puzzle.ply,
                "black_player": record.player(Colour::Black),
                "white_player": record.player(Colour::White),
                "replay": Replay::of(&Record::new(&puzzle.position)),
                "solution": puzzle.solution,
                "difficulty": puzzle.difficulty(),
            })
        }));
    }
    reply::json(&json!({ "puzzles": puzzles, "next": (next < page.total).then_some(next) }))
}

#[derive(clap::Args)]
struct ChosenRule {
    #[arg(long)]
    rule: Rule,
}

/// Gives the records that name no rule this one, for all later questions.
pub fn choose_rule(job: &Job) -> Answer {
    job.shelf.choose_rule(job.query::<ChosenRule>()?.rule);
    reply::json(&job.shelf.contents())
}
