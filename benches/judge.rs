//! The library's main jobs, each beside the plain judge or a general library where there is one.

#[path = "../src/bin/fivescan/commands/bench/bare_read.rs"]
mod bare_read;
#[path = "../reference/mod.rs"]
pub mod reference;

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use fivescan::{
    Board, Format, Generator, Kernel, OwnedRecord, Record, Rule, Scan, Writer, forbidden_points, judge_board,
    judge_boards,
    rows::{RowWriter, Rows, Style},
    stats::Settings,
};
use tempfile::{NamedTempFile, TempPath};

use self::{
    bare_read::bare_read,
    reference::{Plain, judge_game},
};

const RECORDS: u64 = 200_000;
/// The records of the jobs that work in memory.
const FEW: u64 = 1000;

fn file_of(generator: Generator) -> TempPath {
    let path = NamedTempFile::new().unwrap().into_temp_path();
    let mut writer = Writer::create(&path, Format::Five).unwrap();
    generator.write(&mut writer, |_| {}).unwrap();
    writer.finish().unwrap();
    path
}

fn files(criterion: &mut Criterion) {
    let positions = file_of(Generator::new(RECORDS).rule(Rule::Standard).positions());
    let games = file_of(Generator::new(RECORDS).rule(Rule::Renju));
    let mut group = criterion.benchmark_group("file");
    group.throughput(Throughput::Elements(RECORDS));
    for kernel in Kernel::available() {
        let scan = Scan::new([&positions]).threads(1).kernel(kernel);
        group.bench_function(format!("positions/{kernel}"), |bencher| {
            bencher.iter(|| scan.summary().unwrap())
        });
    }
    for (name, path) in [("positions", &positions), ("games", &games)] {
        let scan = Scan::new([path]).threads(1);
        let tally = || scan.tally(&Settings::default()).unwrap().to_json();
        group.bench_function(format!("stats/{name}"), |bencher| bencher.iter(tally));
    }
}

/// Games under each rule on each kernel, beside a bare read of their file and the plain judge.
fn games(criterion: &mut Criterion) {
    for &rule in Rule::ALL {
        let path = file_of(Generator::new(RECORDS).rule(rule));
        let mut group = criterion.benchmark_group(format!("games/{rule}"));
        group.throughput(Throughput::Elements(RECORDS));
        group.bench_function("bare read", |bencher| bencher.iter(|| bare_read(&path, 1).unwrap()));
        for kernel in Kernel::available() {
            let scan = Scan::new([&path]).threads(1).kernel(kernel);
            group.bench_function(kernel.name(), |bencher| bencher.iter(|| scan.summary().unwrap()));
        }
        let mut few = Vec::new();
        let path = file_of(Generator::new(FEW).rule(rule));
        Scan::new([&path]).for_each(|record| few.push((record.size(), record.moves().to_vec()))).unwrap();
        let plainly = || {
            few.iter().for_each(|(size, moves)| _ = black_box(judge_game(Plain::new(*size), moves, rule)));
        };
        group.throughput(Throughput::Elements(FEW)).bench_function("plain", |bencher| bencher.iter(plainly));
    }
}

/// The final boards of generated games, or of the file that `FIVESCAN_BENCH_BOARDS` names.
fn boards(criterion: &mut Criterion) {
    let generated = file_of(Generator::new(FEW).rule(Rule::Renju).positions());
    let path = std::env::var_os("FIVESCAN_BENCH_BOARDS").unwrap_or_else(|| generated.as_os_str().into());
    let mut boards: Vec<Board> = Vec::new();
    Scan::new([path]).for_each(|record| boards.push(record.board())).unwrap();
    boards.truncate(FEW as usize);
    let mut plain: Vec<Plain> = boards.iter().map(Plain::of).collect();

    let mut group = criterion.benchmark_group("boards");
    group.throughput(Throughput::Elements(boards.len() as u64));
    let mut bench =
        |name: &str, job: &mut dyn FnMut()| _ = group.bench_function(name, |bencher| bencher.iter(&mut *job));
    bench("judge/slice", &mut || _ = black_box(judge_boards(&boards, Rule::Standard)));
    bench("judge/singly", &mut || {
        boards.iter().for_each(|board| _ = black_box(judge_board(board, Rule::Standard)))
    });
    bench("judge/plain", &mut || {
        plain.iter().for_each(|board| _ = black_box(board.judge_position(Rule::Standard)))
    });
    bench("forbidden/fast", &mut || boards.iter().for_each(|board| _ = black_box(forbidden_points(board))));
    bench("forbidden/plain", &mut || {
        plain.iter_mut().for_each(|board| _ = black_box(board.forbidden_points()))
    });
}

/// The same row through the `csv` crate, which is given every number and list already as text.
fn write_with_csv_crate(cells: &[Vec<String>], out: &mut Vec<u8>) {
    let mut writer = csv::Writer::from_writer(out);
    cells.iter().for_each(|row| writer.write_record(row).unwrap());
}

/// Whether the library's own writers of rows earn their place.
fn row_writers(criterion: &mut Criterion) {
    let mut owned = Vec::new();
    Scan::new([file_of(Generator::new(FEW))].iter())
        .for_each(|record| owned.push(OwnedRecord::from(record)))
        .unwrap();
    let records: Vec<Record> = owned.iter().map(OwnedRecord::record).collect();
    let write_rows = |style, out: &mut Vec<u8>| {
        let mut rows = Rows::new(style);
        records.iter().for_each(|record| rows.push(record));
        RowWriter::new::<Record>(out, style).unwrap().put(&mut rows).unwrap();
    };
    let mut table = Vec::new();
    write_rows(Style::Csv, &mut table);
    let cells: Vec<Vec<String>> = String::from_utf8(table)
        .unwrap()
        .lines()
        .map(|row| row.split(',').map(String::from).collect())
        .collect();

    let mut group = criterion.benchmark_group("rows");
    group.throughput(Throughput::Elements(FEW));
    let mut out = Vec::new();
    let mut bench = |name: &str, write: &dyn Fn(&mut Vec<u8>)| {
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                out.clear();
                write(&mut out);
            });
        });
    };
    bench("json/own", &|out| write_rows(Style::Jsonl, out));
    bench("json/serde", &|out| {
        records.iter().for_each(|record| serde_json::to_writer(&mut *out, record).unwrap())
    });
    bench("csv/own", &|out| write_rows(Style::Csv, out));
    bench("csv/crate", &|out| write_with_csv_crate(&cells, out));
}

criterion_group!(benches, games, files, boards, row_writers);
criterion_main!(benches);
