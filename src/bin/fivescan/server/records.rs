//! The routes that read the records.

use clap::value_parser;
use fivescan::{
    Colour, Puzzles, Questions, Record, Rule,
    search::{Order, SortBy},
    stats::Statistics,
};
use serde_json::{Value, json};

use super::{
    job::{Job, Selection},
    reply::{self, Answer},
};
use crate::{
    args::Ratings,
    render::{
        replay::{Replay, date_of},
        shown::{self, MOST_NAMES, Shown},
    },
};

/// The row of `judge`, with the record's place and what a list shows.
pub fn row(place: Option<u64>, record: &Record) -> Value {
    let mut row = json!(record);
    row["id"] = json!(place);
    row["key"] = json!(record.key());
    row["result"] = json!(record.result());
    row["disputed"] = json!(record.is_disputed());
    row["play"] = json!(record.play());
    row["event"] = json!(record.event());
    row["date"] = json!(date_of(record));
    row["round"] = json!(record.round());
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
struct Typed {
    #[arg(long, default_value = "")]
    name: String,
}

pub fn players(job: &Job) -> Answer {
    const MOST: usize = 20;
    let Typed { name } = job.query()?;
    let names = job.scan()?.players_like(&name, MOST)?;
    let is_known = names.first().is_some_and(|best| best.trim().to_lowercase() == name.trim().to_lowercase());
    reply::json(&json!({ "names": names, "is_known": is_known }))
}

#[derive(clap::Args)]
struct Standings {
    #[arg(long)]
    prove: bool,
    #[command(flatten)]
    ratings: Ratings,
    #[command(flatten)]
    selection: Selection,
}

pub fn statistics(job: &Job) -> Answer {
    const MOST_PLAYERS: usize = 1000;
    const MOST_IN_CROSS_TABLE: usize = 40;
    let query: Standings = job.query()?;
    let scan = query.selection.scan(job)?;
    let tally = if query.prove { scan.prove(job.solver()) } else { scan }.tally(&shown::settings())?;
    let mut statistics = tally.statistics(Statistics::COMMON_OPENINGS, &query.ratings.settings()?)?;
    let shown = Shown::of(&statistics, &tally, MOST_NAMES);
    let (listed, crossed) = (shown.first(MOST_PLAYERS), shown.first(MOST_IN_CROSS_TABLE));
    // Only the filter's player has a profile.
    statistics.players.retain(|player| listed.contains(&*player.name) || player.profile.is_some());
    statistics.cross_table.retain(|met| crossed.contains(&*met.player) && crossed.contains(&*met.opponent));
    reply::json(&shown.with(statistics))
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
                "key": record.key(),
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
