//! What `fuzz/run` feeds, and the tests replay. No input may cause a panic, and whatever is read must be
//! judged as the plain judge does and come back the same from the formats that lose nothing.

#[path = "reseal.rs"]
pub mod reseal;

use std::{io::Write, ops::ControlFlow, sync::LazyLock};

use fivescan::{
    Filter, Format, Generator, OwnedRecord, Point, Record, RecordFile, Rule, Scan, Size, Solver, Topic,
    Writer,
    search::{Pattern, Position, Sameness},
    stats::{GroupBy, Settings, Tally},
};

use crate::reference::{Plain, Ruling, judge_game};

/// `target` is a format, `any` for detection and containers, `query` or `partial`.
pub fn check(target: &str, bytes: &[u8]) {
    match target {
        "query" => check_query(&String::from_utf8_lossy(bytes)),
        "partial" => check_saved_tally(bytes),
        "any" => check_file(bytes, None),
        "five" => {
            let mut bytes = bytes.to_vec();
            reseal::reseal(&mut bytes);
            check_file(&bytes, Some(Format::Five));
        }
        format => check_file(bytes, Some(format.parse().unwrap())),
    }
}

/// The length picks the options, so that a seed is an ordinary file.
fn scan_of(bytes: &[u8], format: Option<Format>) -> Scan<'_> {
    let settings = [
        ("from", format.map(Format::name)),
        ("size", (bytes.len() % 3 == 1).then_some("7x9")),
        ("rule", Rule::NAMES.get(bytes.len() % 7).copied()),
        ("variations", (bytes.len() % 2 == 1).then_some("true")),
        ("pairs", (bytes.len() % 2 == 1).then_some("row-col-1")),
    ];
    let mut scan = Scan::from_bytes("input", bytes).threads(1).on_event(|_| ControlFlow::Continue(()));
    for (name, value) in settings.into_iter().filter_map(|(name, value)| Some((name, value?))) {
        scan = scan.with(name, value).unwrap();
    }
    if bytes.len().is_multiple_of(5) {
        scan = scan.caro_exercise();
    }
    // Few random texts are Unicode, and the others would not reach the format's parser.
    if format.is_some() { scan.with("encoding", "windows-1252").unwrap() } else { scan }
}

fn check_file(bytes: &[u8], format: Option<Format>) {
    let scan = scan_of(bytes, format);
    scan.summary().unwrap();
    // What follows takes far longer than parsing, and so gets only some of the inputs.
    if format != Some(Format::Five) && !bytes.len().is_multiple_of(13) {
        return;
    }
    // Each job checks a record file's columns in its own way.
    scan.statistics().unwrap();
    scan.tally(&Settings::default().by(GroupBy::Year).examples(2)).unwrap();
    scan.unique(Sameness::Game, |_| {}).unwrap();
    let position = "b2".parse::<Position>().unwrap().among_other_stones();
    let pattern = "x.".parse::<Pattern>().unwrap().in_either_colour();
    scan_of(bytes, format).filter(Filter::new().pattern(pattern)).next_moves(&position).ok();

    let mut records = Vec::new();
    scan.for_each(|record| records.extend((records.len() < 4).then(|| OwnedRecord::from(record)))).unwrap();
    // Only `verify` compares a record file's boards with its moves.
    let is_consistent = format.is_some_and(|format| format != Format::Five || is_sound_record_file(bytes));
    for record in records.iter().map(OwnedRecord::record) {
        analyze_and_write(&record);
        if is_consistent {
            compare_with_plain_judge(&record);
            compare_with_written(&record);
        }
    }
}

fn is_sound_record_file(bytes: &[u8]) -> bool {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    let mut is_sound = true;
    RecordFile::open(file.path()).and_then(|file| file.verify(1, |chunk| is_sound &= chunk.is_ok())).is_ok()
        && is_sound
}

fn analyze_and_write(record: &Record) {
    let game = record.game();
    let mut solver = Solver::new().budget(20);
    solver.review(&game, record.book_plies(), record.recorded());
    solver.win_by_fours(&game);
    game.forbidden_points();
    record.describe();
    record.explain_findings();
    for &format in Format::WRITABLE {
        Writer::new(std::io::sink(), format).and_then(|mut writer| writer.write(record)).ok();
    }
    let mut tree = Writer::new(std::io::sink(), Format::Sgf).and_then(Writer::merge_tree).unwrap();
    if tree.write(record).and_then(|()| tree.write(record)).is_ok() {
        tree.finish().unwrap();
    }
}

fn compare_with_plain_judge(record: &Record) {
    let game = record.game();
    let expected = judge_game(Plain::of(&game.board_at(0)), game.moves(), game.rule());
    assert_eq!(Ruling::from(record.verdict()), expected, "{game:?}");
}

fn compare_with_written(record: &Record) {
    let content = |record: &Record| {
        (
            record.game().board_at(0),
            record.moves().to_vec(),
            record.rule(),
            record.recorded(),
            record.to_move(),
        )
    };
    let format = [Format::Jsonl, Format::Csv][record.moves().len() % 2];
    let mut written = Vec::new();
    let mut writer = Writer::new(&mut written, format).unwrap();
    // Escapes can take a text past its limit, so the texts are left out.
    writer.write(&Record::new(&record.game()).with_recorded(record.recorded())).unwrap();
    writer.finish().unwrap();
    let mut read_back = Vec::new();
    Scan::from_bytes("written", &written)
        .threads(1)
        .for_each(|record| read_back.push(content(&record)))
        .unwrap();
    assert_eq!(read_back, [content(record)], "{}", String::from_utf8_lossy(&written));
}

/// Tries the same text as each argument that has a syntax.
fn check_query(text: &str) {
    static GAMES: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let mut bytes = Vec::new();
        let mut writer = Writer::new(&mut bytes, Format::Five).unwrap();
        for size in [Size::STANDARD, Size::new(6, 9).unwrap()] {
            Generator::new(3).size(size).rule(Rule::Renju).threads(1).write(&mut writer, |_| {}).unwrap();
        }
        writer.finish().unwrap();
        bytes
    });
    let games = || Scan::from_bytes("games", &GAMES).threads(1);
    for setting in [Topic::Judging, Topic::Filters].into_iter().flat_map(Topic::settings) {
        if let Ok(scan) = games().with(setting.name, text) {
            scan.with("either-colour", "true").unwrap().summary().unwrap();
        }
    }
    let sized = games().with("size", text).unwrap_or_else(|_| games());
    sized.next_moves(&text.parse().unwrap_or_default()).ok();
    if let Ok(point) = text.parse::<Point>() {
        assert_eq!(point.to_string().parse(), Ok(point));
    }
}

fn check_saved_tally(bytes: &[u8]) {
    if let Ok(mut tally) = Tally::read(bytes)
        && tally.merge(&tally.clone()).is_ok()
    {
        tally.statistics(3, &Default::default()).unwrap().write_csv(std::io::sink()).unwrap();
    }
}
