//! What `fuzz/run` feeds, and the tests replay. No input may cause a panic, and whatever is read must be
//! judged as the plain judge does and come back the same from the formats that lose nothing.

use std::{io::Write, ops::ControlFlow, path::Path, sync::LazyLock};

use crate::{
    Format, Kernel, Result, Rule, Scan, Size,
    formats::Target,
    generate::Recipe,
    record::{Batch, Judge, OwnedBatch, RawRecord},
    rules::plain::Plain,
    scan::{Grain, copy},
    search::{Continuations, Filter, Likeness, Pattern, Position, Query},
    stats::{Key, Settings, Tally},
    store::{RecordFile, reseal::reseal},
    tactics::Solver,
};

/// `target` is a format, `any` for detection and containers, `query` or `partial`.
pub fn run(target: &str, bytes: &[u8]) {
    match target {
        "query" => query(&String::from_utf8_lossy(bytes)),
        "partial" => partial(bytes),
        "any" => read(bytes, None),
        "five" => {
            let mut bytes = bytes.to_vec();
            reseal(&mut bytes);
            read(&bytes, Some(Format::Five));
        }
        format => read(bytes, Some(format.parse().unwrap())),
    }
}

fn with_file<T>(bytes: &[u8], job: impl FnOnce(&Path) -> T) -> T {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    job(file.path())
}

fn read(bytes: &[u8], format: Option<Format>) {
    with_file(bytes, |path| {
        let mut scan = Scan::new([path]).threads(1).format(format).on_event(|_| ControlFlow::Continue(()));
        // The length picks the options, so that a seed is an ordinary file.
        scan.hints.size = [None, Size::new(7, 9).ok(), None][bytes.len() % 3];
        // Guessing an encoding is slow, and the same for every format.
        scan.hints.encoding = format.map(|_| encoding_rs::WINDOWS_1252);
        scan.hints.caro_exercise = bytes.len().is_multiple_of(5);
        scan.judge.rule = Rule::ALL.get(bytes.len() % 7).copied();
        let judge = &scan.judge;
        let run = |job: &(dyn Fn(&Judge, &Batch) -> Result<()> + Sync)| {
            scan.fold(Grain::Fine, &|(), batch| job(judge, batch), &mut Ok).unwrap();
        };
        // What follows the parser takes far longer than it, and so gets only some of the inputs.
        if format != Some(Format::Five) && !bytes.len().is_multiple_of(13) {
            return run(&|_, batch| batch.records().map(drop));
        }
        // Each job checks a record file's columns in its own way, so each must meet them fresh.
        [count, search, analyze].iter().for_each(|job| run(job));
        // Only `verify` compares a record file's boards with its moves.
        let is_sound = |file: RecordFile| (0..file.chunks()).all(|chunk| file.verify_chunk(chunk).is_ok());
        if format.is_some() && RecordFile::at(path).map_or(true, is_sound) {
            run(&|judge, batch| {
                copy(batch, None).map(|copy| copy.iter().for_each(|batch| compare(judge, batch)))
            });
        }
    });
}

fn count(judge: &Judge, batch: &Batch) -> Result<()> {
    let (mut tally, settings) = (Tally::default(), Settings::default());
    judge.count(batch)?;
    tally.add(judge, settings, batch)?;
    tally.add(judge, Settings { by: Some(Key::Year), ..settings }, batch)
}

fn search(judge: &Judge, batch: &Batch) -> Result<()> {
    let position = Some(Position { allows_more: true, .."b2".parse()? });
    let query = Query { position, pattern: Some(Pattern::new("x.", true)?), ..Query::default() };
    Continuations::default().add(&query, judge, batch)
}

fn analyze(judge: &Judge, batch: &Batch) -> Result<()> {
    let mut solver = Solver::new(20);
    for row in judge.judge(batch)?.rows().take(2) {
        solver.missed(row.size(), row.moves_to_end(), row.rule, |_, _| {});
        solver.board.load(row.raw.stones);
        solver.board.forbidden_points();
        solver.solve(row.raw.to_move(), row.rule);
        Likeness::of(&row.raw, false);
        for target in Target::ALL {
            target.write(&row.raw, &mut Vec::new()).ok();
        }
    }
    Ok(())
}

fn game(record: &RawRecord) -> String {
    let mut setup = record.setup();
    setup.sort_unstable();
    format!(
        "{:?}",
        (
            record.size(),
            record.flags.rule(),
            record.flags.recorded(),
            setup,
            record.played(),
            record.to_move()
        )
    )
}

fn compare(judge: &Judge, batch: &OwnedBatch) {
    let judged = judge.judge(&batch.lend()).unwrap();
    for row in judged.rows().take(4) {
        let RawRecord { stones, moves, .. } = row.raw;
        let expected = match row.plies() {
            Some(_) => Plain::judge_game(stones.size, moves, row.rule),
            None => Plain::of(stones).judge_position(row.rule),
        };
        assert_eq!(row.verdict, expected, "{moves:?}");
    }
    let record = judged.row(0).raw;
    let target = [Target::Jsonl, Target::Csv][record.moves.len() % 2];
    let mut written = target.header(1, record.size());
    target.write(&record, &mut written).unwrap();
    if record.texts.iter().all(|text| text.len() < 100) {
        let mut games = Vec::new();
        with_file(&written, |path| Scan::new([path]).threads(1).for_each(|row| games.push(game(&row.raw))))
            .unwrap();
        assert_eq!(games, [game(&record)], "{}", String::from_utf8_lossy(&written));
    }
}

/// The same text as the value of each option that has a syntax.
fn query(text: &str) {
    static GAMES: LazyLock<Vec<OwnedBatch>> = LazyLock::new(|| {
        let mut batches = Vec::new();
        for size in [Size::STANDARD, Size::of(6, 9)] {
            let recipe = Recipe { count: 3, size, rule: Rule::Renju, seed: 1, positions: false };
            let keep = |batch| {
                batches.push(batch);
                Ok(())
            };
            recipe.run(1, keep).unwrap();
        }
        batches
    });
    let (position, date) = (text.parse::<Position>().ok(), crate::formats::date_of(text));
    let filter = Filter { opening: text.parse().into_iter().collect(), ..Filter::default() };
    let queries = [
        Query { position: position.clone(), ..Query::default() },
        Query { pattern: Pattern::new(text, true).ok(), filter, ..Query::default() },
        Query { filter: Filter { since: date, ..Filter::default() }, ..Query::default() },
    ];
    let (judge, mut found) = (Judge::new(None, Kernel::best()), Continuations::default());
    for (query, batch) in queries.iter().flat_map(|query| GAMES.iter().map(move |batch| (query, batch))) {
        found.add(query, &judge, &batch.lend()).unwrap();
    }
    found.on(text.parse().ok(), &position.unwrap_or_default());
    if let Ok(point) = text.parse::<crate::Point>() {
        assert_eq!(point.to_string().parse(), Ok(point));
    }
}

fn partial(bytes: &[u8]) {
    let (mut tally, mut settings) = (Tally::default(), None);
    if (0..2).all(|_| tally.merge_partials(&mut settings, bytes).is_ok()) {
        serde_json::to_string(&tally.figures(settings.unwrap(), 3)).unwrap();
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn record_files_that_are_changed_and_resealed_cause_no_panic() {
        let mut random = fastrand::Rng::with_seed(8);
        for name in ["v1-mixed.five", "v1-boards.five"] {
            let whole = fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/released").join(name))
                .unwrap();
            let mut resealed = whole.clone();
            assert!(reseal(&mut resealed).is_some() && resealed == whole);
            for _ in 0..150 {
                // Most of a file is boards; what describes them lies at its ends.
                let (mut bytes, near) = (whole.clone(), random.usize(..whole.len().min(3000)));
                bytes[if random.bool() { near / 4 } else { whole.len() - 1 - near }] ^= 1 << random.u8(..8);
                run("five", &bytes);
            }
        }
    }
}
