//! Searches against a replay of every game that looks at the whole board after each move.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use super::{Continuations, Likeness, Memory, Pattern, Position, Query, Seen};
use crate::{
    Colour, Kernel, Point, Rule, Size,
    record::{Builder, Judge, OwnedBatch, RawRecord},
    rules::{Move, plain::Plain},
    stats::Results,
    testing::{batch_of, generated, image, in_turn, points, turns},
};

/// Small boards, on which games often meet, one size after another and then all mixed with positions.
fn databases() -> Vec<OwnedBatch> {
    let games = |size, positions| generated(150, size, Rule::Freestyle, positions).remove(0);
    let mut all: Vec<_> = ["15", "6", "5x8", "9x6"].map(|size| games(size, false)).into();
    let (positions, mut mixed) = (games("6", true), Builder::default());
    let parts: Vec<_> = all.iter().chain([&positions]).map(|batch| batch.lend().records().unwrap()).collect();
    (0..150).for_each(|number| mixed.push(&parts[number % parts.len()].get(number)));
    all.extend(mixed.finish());
    all
}

fn records(batch: &OwnedBatch) -> Vec<RawRecord<'_>> {
    let records = batch.lend().records().unwrap();
    (0..records.len).map(|number| records.get(number)).collect()
}

fn stones(record: &RawRecord) -> Vec<Move> {
    [&record.setup(), record.played()].concat()
}

/// The first ply at which `test` likes the board and its number of stones; `Some(None)` in a position.
fn replay(record: &RawRecord, mut test: impl FnMut(&Plain, usize) -> bool) -> Option<Option<usize>> {
    if !record.flags.is_game() {
        return test(&Plain::of(record.stones), stones(record).len()).then_some(None);
    }
    let mut board = Plain::new(record.size());
    let found = (0..=record.moves.len()).find(|&ply| {
        record.moves[..ply].last().inspect(|stone| board.set(stone.target(), Some(stone.colour())));
        test(&board, ply)
    });
    found.map(Some)
}

fn has(board: &Plain, size: Size, turn: usize, stones: &[Move]) -> bool {
    stones.iter().all(|stone| {
        size.contains(stone.target()) && board.get(image(size, turn, stone.target())) == Some(stone.colour())
    })
}

fn reaches(record: &RawRecord, position: &Position) -> Option<Option<usize>> {
    let size = record.size();
    replay(record, |board, count| {
        (position.allows_more || count == position.stones.len())
            && turns(size).any(|turn| has(board, size, turn, &position.stones))
    })
}

/// The start of a record, or a few of its stones, turned and shuffled.
fn ask(random: &mut Rng, records: &[RawRecord], allows_more: bool) -> (Size, Position) {
    let record = &records[random.usize(..records.len())];
    let (size, mut chosen) = (record.size(), stones(record));
    if allows_more {
        random.shuffle(&mut chosen);
    }
    chosen.truncate([0, 1, 2, 2, 3, 3, 4, 8, 99][random.usize(..9)]);
    random.shuffle(&mut chosen);
    let turn = random.usize(turns(size));
    let stones =
        chosen.iter().map(|stone| Move::play(stone.colour(), image(size, turn, stone.target()))).collect();
    (size, Position { stones, allows_more })
}

#[track_caller]
fn assert_finds(
    query: &Query,
    batch: &OwnedBatch,
    plainly: impl Fn(&RawRecord) -> Option<Option<usize>>,
) -> usize {
    let expected: Vec<_> =
        records(batch).iter().filter_map(|record| Some((stones(record), plainly(record)?))).collect();
    for kernel in Kernel::available() {
        let mut found = Vec::new();
        query
            .run(&Judge::new(None, kernel), &batch.lend(), |row, at| found.push((stones(&row.raw), at.ply)))
            .unwrap();
        assert_eq!(found, expected, "{:?} on {kernel}", query.position);
    }
    expected.len()
}

#[test]
fn a_position_is_found_in_any_order_and_under_any_symmetry() {
    let mut random = Rng::with_seed(1);
    for (batch, allows_more) in databases().iter().flat_map(|batch| [(batch, false), (batch, true)]) {
        let mut matches = 0;
        for _ in 0..40 {
            let position = ask(&mut random, &records(batch), allows_more).1;
            let query = Query { position: Some(position.clone()), ..Query::default() };
            matches += assert_finds(&query, batch, |record| reaches(record, &position));
        }
        assert!(matches > 100);
    }
}

#[test]
fn a_pattern_is_found_anywhere_in_any_orientation_at_its_first_ply() {
    let (mut random, mut counts) = (Rng::with_seed(2), BTreeSet::new());
    for batch in &databases()[1..] {
        for _ in 0..20 {
            let (rows, cols, either) = (random.usize(1..4), random.usize(1..7), random.bool());
            let mut grid: Vec<Vec<u8>> =
                (0..rows).map(|_| (0..cols).map(|_| b"xo..????"[random.usize(..8)]).collect()).collect();
            grid[random.usize(..rows)][random.usize(..cols)] = b'x';
            let text = String::from_utf8(grid.join(&b'/')).unwrap();
            let mut grids = Vec::new();
            for step in 0..8 {
                // Transposing and mirroring by turns visits all eight.
                grid = match step % 2 {
                    0 => (0..grid[0].len()).map(|col| grid.iter().map(|row| row[col]).collect()).collect(),
                    _ => grid.into_iter().rev().collect(),
                };
                grids.extend(Colour::ALL[..1 + usize::from(either)].iter().map(|&x| (grid.clone(), x)));
            }
            let is_at = |board: &Plain, size: Size, (grid, x): &(Vec<Vec<u8>>, Colour), (top, left)| {
                (top..).zip(grid).all(|(row, cells)| {
                    (left..).zip(cells).all(|(col, cell)| {
                        let wanted = [(b'x', *x), (b'o', x.other())]
                            .into_iter()
                            .find(|pair| pair.0 == *cell)
                            .map(|pair| pair.1);
                        size.point(row, col).is_some_and(|point| *cell == b'?' || board.get(point) == wanted)
                    })
                })
            };
            let query = Query { pattern: Some(Pattern::new(&text, either).unwrap()), ..Query::default() };
            counts.insert(assert_finds(&query, batch, |record| {
                let size = record.size();
                let corners = || size.points().flat_map(|point| size.row_col(point));
                replay(record, |board, _| {
                    corners().any(|corner| grids.iter().any(|grid| is_at(board, size, grid, corner)))
                })
            }));
        }
    }
    assert!(counts.len() > 20 && counts.contains(&0), "{counts:?}");
}

#[test]
fn explore_counts_each_next_move_with_its_images_in_the_askers_orientation() {
    let (mut random, judge, mut merged) = (Rng::with_seed(3), Judge::new(None, Kernel::best()), 0);
    for batch in &databases() {
        for _ in 0..40 {
            let (size, position) = ask(&mut random, &records(batch), false);
            let (mut expected, mut total, mut elsewhere) =
                (BTreeMap::<BTreeSet<Point>, Results>::new(), 0, 0);
            for row in judge.judge(&batch.lend()).unwrap().rows() {
                let Some(ply) = reaches(&row.raw, &position) else { continue };
                *(if row.size() == size { &mut total } else { &mut elsewhere }) += 1;
                let Some(ply) = ply.filter(|&ply| row.size() == size && ply < row.raw.moves.len()) else {
                    continue;
                };
                let (mut board, next) = (Plain::new(size), row.raw.moves[ply].target());
                row.raw.moves[..ply].iter().for_each(|stone| board.set(stone.target(), Some(stone.colour())));
                let fitting: Vec<_> =
                    turns(size).filter(|&turn| has(&board, size, turn, &position.stones)).collect();
                let asked = size
                    .points()
                    .filter(|&point| fitting.iter().any(|&turn| image(size, turn, point) == next));
                expected.entry(asked.collect()).or_default().add(row.recorded());
            }
            let mut all = Continuations::default();
            all.add(&Query { position: Some(position.clone()), ..Query::default() }, &judge, &batch.lend())
                .unwrap();
            let explored = all.on(Some(size), &position);
            let found = explored
                .moves
                .iter()
                .map(|next| (next.alike.iter().copied().chain(next.stone.point()).collect(), next.results));
            assert_eq!(found.collect::<BTreeMap<_, _>>(), expected, "{position:?}");
            assert_eq!(
                (explored.results.games(), explored.elsewhere, explored.moves.len()),
                (total, elsewhere, expected.len())
            );
            merged += expected.keys().filter(|points| points.len() > 1).count();
        }
    }
    assert!(merged > 20);
}

#[test]
fn dedupe_keeps_the_first_of_the_records_that_some_symmetry_makes_equal() {
    let mut random = Rng::with_seed(4);
    // So few points that many records are alike.
    let batch = batch_of((0..3000).map(|_| {
        let size = [Size::of(3, 3), Size::of(2, 3), Size::of(3, 2)][random.usize(..3)];
        let mut points: Vec<_> = size.points().collect();
        random.shuffle(&mut points);
        let mut moves = in_turn(points.into_iter().take(random.usize(1..6)));
        let setup = [0, 0, 1, moves.len()][random.usize(..4)];
        moves[..setup].iter_mut().for_each(|stone| *stone = Move::set_up(stone.colour(), stone.target()));
        (size, moves)
    }));
    for by_board in [false, true] {
        let (mut memory, mut seen) = (Memory::default(), BTreeSet::new());
        for record in records(&batch) {
            let (size, setup) = (record.size(), record.setup().len());
            let key = |turn| {
                let place = |(n, stone): (usize, Move)| {
                    (
                        if by_board { 0 } else { (n + 1).saturating_sub(setup) },
                        stone.colour(),
                        image(size, turn, stone.target()),
                    )
                };
                (size, stones(&record).into_iter().enumerate().map(place).collect::<BTreeSet<_>>())
            };
            let is_new = turns(size).all(|turn| !seen.contains(&key(turn))) && seen.insert(key(0));
            assert_eq!(
                matches!(memory.see(Likeness::of(&record, by_board), &record), Seen::New),
                is_new,
                "{:?}",
                stones(&record)
            );
        }
        assert!((100..2000).contains(&seen.len()));
    }
}

#[test]
fn passes_and_illegal_moves_count_as_plies_but_place_no_stone() {
    let mut moves = in_turn(points("h8 h8 z20 a1 i9"));
    moves[3] = Move::pass(Colour::White);
    let batch = batch_of([(Size::STANDARD, moves)]);
    let position = Query { position: Some("h8 b:i9".parse().unwrap()), ..Query::default() };
    let pattern = Query { pattern: Some(Pattern::new("x./.x", false).unwrap()), ..Query::default() };
    assert_eq!([position, pattern].map(|query| assert_finds(&query, &batch, |_| Some(Some(5)))), [1, 1]);
}
