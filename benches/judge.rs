//! The library's main jobs, each beside the plain judge where there is one.
#![allow(missing_docs)]

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use fivescan::{
    Board, Kernel, Rule, Scan, forbidden_points,
    internals::{self, PlainBoard},
    judge_board, judge_boards,
};

const RECORDS: u64 = 200_000;

fn generated(rule: Rule, positions: bool) -> tempfile::TempPath {
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    internals::generate(&path, RECORDS, rule, positions).unwrap();
    path
}

fn files(criterion: &mut Criterion) {
    let (positions, games) = (generated(Rule::Standard, true), generated(Rule::Renju, false));
    let mut group = criterion.benchmark_group("file");
    group.throughput(Throughput::Elements(RECORDS));
    for kernel in Kernel::available() {
        let scan = Scan::new([&positions]).threads(1).kernel(kernel);
        group.bench_function(format!("positions/{kernel}"), |bencher| {
            bencher.iter(|| scan.summary().unwrap())
        });
    }
    for &rule in Rule::ALL {
        let scan = Scan::new([&games]).threads(1).rule(rule);
        group.bench_function(format!("games/{rule}"), |bencher| bencher.iter(|| scan.summary().unwrap()));
    }
    for (name, path) in [("positions", &positions), ("games", &games)] {
        let scan = Scan::new([path]).threads(1);
        let stats = || internals::partial_stats(&scan, None, "record", 3).unwrap();
        group.bench_function(format!("stats/{name}"), |bencher| bencher.iter(stats));
    }
}

/// The final boards of generated games, or of the file that `FIVESCAN_BENCH_BOARDS` names.
fn boards(criterion: &mut Criterion) {
    let (own, mut boards) = (generated(Rule::Renju, true), Vec::<Board>::new());
    let path = std::env::var_os("FIVESCAN_BENCH_BOARDS").unwrap_or_else(|| own.as_os_str().into());
    Scan::new([path]).for_each(|row| boards.push(row.board())).unwrap();
    boards.truncate(1000);
    let mut plain: Vec<PlainBoard> = boards.iter().map(PlainBoard::new).collect();
    let mut group = criterion.benchmark_group("boards");
    group.throughput(Throughput::Elements(boards.len() as u64));
    let mut bench =
        |name: &str, job: &mut dyn FnMut()| _ = group.bench_function(name, |bencher| bencher.iter(&mut *job));
    bench("judge/slice", &mut || _ = black_box(judge_boards(&boards, Rule::Standard)));
    bench("judge/singly", &mut || {
        boards.iter().for_each(|board| _ = black_box(judge_board(board, Rule::Standard)))
    });
    bench("judge/plain", &mut || plain.iter().for_each(|board| _ = black_box(board.judge(Rule::Standard))));
    bench("forbidden/fast", &mut || boards.iter().for_each(|board| _ = black_box(forbidden_points(board))));
    bench("forbidden/plain", &mut || {
        plain.iter_mut().for_each(|board| _ = black_box(board.forbidden_points()))
    });
}

criterion_group!(benches, files, boards);
criterion_main!(benches);
