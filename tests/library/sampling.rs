//! Splits, samples and shuffles, and that batches and trainers' files hold the positions of the table.

use std::collections::{BTreeMap, BTreeSet};

use fivescan::{
    Error, Format, Generator, Point, Rule, Scan, Size, Writer,
    positions::{Column, Columns, Part, Sampling, Symmetries, Tensors},
};
use serde_json::Value;

use crate::{
    cases::{generated_file, packed, scan, written},
    every_position::{rows, table},
    games::random_game,
};

/// Over one batch of games, on a board so small that many share their first positions.
fn games(count: u64) -> Vec<u8> {
    generated_file(Generator::new(count).size("7".parse().unwrap()).rule(Rule::Renju).seed(5).threads(1))
}

fn split(seed: u64) -> Sampling {
    Sampling { split: Some("60,20,20".parse().unwrap()), seed, ..Sampling::default() }
}

fn only_keys() -> Columns {
    [Column::Wins, Column::Threats, Column::Forbidden, Column::Makes]
        .into_iter()
        .fold(Columns::default(), Columns::without)
}

fn values(rows: &[Value], column: &str) -> BTreeSet<String> {
    rows.iter().map(|row| row[column].to_string()).collect()
}

fn places(rows: &[Value]) -> Vec<[u64; 2]> {
    rows.iter().map(|row| ["index", "ply"].map(|name| row[name].as_u64().unwrap())).collect()
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items
}

#[test]
fn a_split_shares_no_game_and_no_key_and_leaves_out_only_what_an_earlier_part_has() {
    let file = games(1500);
    let all = rows(&scan(&file), &Sampling::default(), only_keys());
    let (parts, totals) = table(&scan(&file), &split(1), only_keys());
    for column in ["index", "key"] {
        let [train, valid, test] = parts.each_ref().map(|rows| values(rows, column));
        assert!(
            train.is_disjoint(&valid) && train.is_disjoint(&test) && valid.is_disjoint(&test),
            "{column}"
        );
        assert_eq!(train.len() + valid.len() + test.len(), values(&all, column).len(), "{column}");
    }
    assert_eq!(totals.given, parts.each_ref().map(|rows| rows.len() as u64));
    assert_eq!(totals.shared + totals.given.iter().sum::<u64>(), all.len() as u64);
    assert!(totals.shared > 1000);
    let games = parts.each_ref().map(|rows| values(rows, "index"));
    assert!((820..980).contains(&games[0].len()) && (240..360).contains(&games[2].len()));
    assert_eq!(all.iter().filter(|row| games[0].contains(&row["index"].to_string())).count(), parts[0].len());
    assert_ne!(table(&scan(&file), &split(2), only_keys()).0[2], parts[2]);
}

#[test]
fn a_part_is_the_same_alone_from_a_stream_in_another_epoch_and_shared_among_workers_or_shards() {
    let file = games(4200);
    let (parts, _) = table(&scan(&file), &split(1), only_keys());
    for part in [Part::Valid, Part::Test] {
        let expected = places(&parts[part as usize]);
        let alone = Sampling { part: Some(part), epoch: 7, ..split(1) };
        let of = |scan: Scan, sampling: &Sampling| places(&rows(&scan, sampling, only_keys()));
        assert_eq!(of(Scan::from_reader("games.five", &file[..]), &alone), expected);
        let by_workers =
            [0, 1].map(|index| of(scan(&file), &Sampling { worker: Some((index, 2)), ..alone.clone() }));
        assert!(by_workers.iter().all(|share| share.len() > expected.len() / 3));
        assert_eq!(sorted(by_workers.concat()), expected);
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.five");
    std::fs::write(&path, &file).unwrap();
    let test = Sampling { part: Some(Part::Test), ..split(1) };
    let by_shards =
        [0, 1].map(|index| places(&rows(&Scan::new([&path]).shard(index, 2).unwrap(), &test, only_keys())));
    assert!(!by_shards[1].is_empty());
    assert_eq!(by_shards.concat(), places(&parts[2]));
}

#[test]
fn what_is_random_depends_on_the_seed_and_the_epoch_and_not_on_the_threads_or_the_format() {
    let file = games(4200);
    let sampling =
        Sampling { share: Some(0.1), shuffle: Some(1000), symmetries: Some(Symmetries::Random), ..split(3) };
    let of = |scan: Scan, sampling: &Sampling| table(&scan, sampling, only_keys()).0;
    let once = of(scan(&file), &sampling);
    assert_eq!(of(scan(&file).threads(3), &sampling), once);
    let text = written(&scan(&file), Format::Sgf);
    assert_eq!(places(&of(Scan::from_bytes("a.sgf", &text).threads(2), &sampling)[0]), places(&once[0]));
    assert_ne!(places(&of(scan(&file), &Sampling { epoch: 1, ..sampling })[0]), places(&once[0]));

    let whole = table(&scan(&file), &split(3), only_keys()).1.given[0] as f64;
    assert!((0.09..0.11).contains(&(once[0].len() as f64 / whole)));
    let mut by_symmetry = BTreeMap::<_, usize>::new();
    once[0].iter().for_each(|row| *by_symmetry.entry(row["symmetry"].as_u64()).or_default() += 1);
    assert!(by_symmetry.len() == 8 && by_symmetry.values().all(|&count| count > once[0].len() / 10));
}

#[test]
fn a_shuffle_has_each_position_once_and_parts_neighbours() {
    let file = games(300);
    let in_order = places(&rows(&scan(&file), &Sampling::default(), only_keys()));
    let mixed =
        places(&rows(&scan(&file), &Sampling { shuffle: Some(2000), ..Sampling::default() }, only_keys()));
    assert!(mixed.windows(2).filter(|pair| pair[0][0] == pair[1][0]).count() < mixed.len() / 20);
    assert_eq!(sorted(mixed), in_order);
}

fn cells(size: Size, names: &Value) -> Vec<usize> {
    let cell = |name: &Value| size.row_col(name.as_str().unwrap().parse::<Point>().unwrap()).unwrap();
    names.as_array().unwrap().iter().map(cell).map(|(row, col)| row * size.cols() + col).collect()
}

/// The rows of the table that a trainer gets.
fn sound_rows(scan: &Scan, sampling: &Sampling, size: Size) -> Vec<Value> {
    let mut rows = rows(scan, sampling, Columns::default().with(Column::Stones));
    rows.retain(|row| {
        let is_taken = |stones: &str| row[stones].as_array().unwrap().contains(&row["move"]);
        let is_off = row["move"].as_str().unwrap().parse().is_ok_and(|point| !size.contains(point));
        row["makes"] != "foul" && !is_off && !is_taken("black_stones") && !is_taken("white_stones")
    });
    rows
}

#[test]
fn batches_hold_the_sound_rows_of_the_table() {
    let mut random = fastrand::Rng::with_seed(6);
    let file = packed(&(0..1500).map(|_| random_game(&mut random)).collect::<Vec<_>>());
    let sampling = Sampling { symmetries: Some(Symmetries::Random), ..Sampling::default() };
    for text in ["15", "7x9", "63x8", "1x63"] {
        let (size, scan): (Size, _) = (text.parse().unwrap(), scan(&file).with("only-size", text).unwrap());
        let mut batches = Vec::new();
        let keep = |batch: Tensors| {
            batches.push(batch);
            Ok::<(), Error>(())
        };
        assert!(scan.position_batches(&sampling, 100, true, keep).unwrap().unsound > 0);
        let (rows, area) = (sound_rows(&scan, &sampling, size), size.area());
        assert_eq!(batches.iter().map(|batch| batch.moves.len()).sum::<usize>(), rows.len());
        for (number, row) in rows.iter().enumerate() {
            let (batch, place) = (&batches[number / 100], number % 100);
            let is_white = row["to_move"] == "white";
            let mut sides = ["black_stones", "white_stones"].map(|stones| cells(size, &row[stones]));
            sides.rotate_left(is_white.into());
            let planes =
                sides.iter().flat_map(|stones| (0..area).map(|cell| u8::from(stones.contains(&cell))));
            assert!(planes.eq(batch.planes[2 * area * place..][..2 * area].iter().copied()), "{row}");
            let barred = [sides.concat(), cells(size, &row["forbidden"])].concat();
            let legal = (0..area).map(|cell| !barred.contains(&cell));
            assert!(legal.eq(batch.legal.as_ref().unwrap()[area * place..][..area].iter().copied()), "{row}");
            let played =
                if row["move"] == "--" { area } else { cells(size, &[row["move"].clone()].into())[0] };
            assert_eq!((batch.moves[place], batch.to_move[place]), (played as i64, is_white.into()));
            let result = ["loss", "draw", "win"].iter().position(|name| row["result"] == *name);
            assert_eq!(
                Some(batch.results[place]).filter(|value| !value.is_nan()),
                result.map(|at| at as f32 - 1.0)
            );
        }
    }
    let mixed = scan(&file).position_batches(&sampling, 100, false, |_| Ok::<(), Error>(()));
    assert!(mixed.unwrap_err().to_string().contains("one size"));
}

#[test]
fn a_trainers_file_reads_back_as_the_sound_rows_of_the_table() {
    let file = games(200);
    let decided = || scan(&file).with("result", "black,white,draw").unwrap();
    let sampling = Sampling { symmetries: Some(Symmetries::All), shuffle: Some(5000), ..Sampling::default() };
    let facts = |rows: Vec<Value>| {
        let columns =
            ["ply", "to_move", "move", "result", "key", "black_stones", "white_stones", "forbidden"];
        sorted(rows.iter().map(|row| columns.map(|column| row[column].to_string())).collect())
    };
    let expected = facts(sound_rows(&decided(), &sampling, "7".parse().unwrap()));
    for format in [Format::Npz, Format::Bin, Format::Binpack, Format::Samples] {
        let mut bytes = Vec::new();
        let mut writers = vec![Writer::new(&mut bytes, format).unwrap()];
        assert!(decided().write_positions(&sampling, &mut writers).unwrap().unsound > 0);
        Writer::finish_together(writers).unwrap();
        let back =
            Scan::from_bytes(format!("a.{format}"), &bytes).rule(Rule::Renju).with("size", "7").unwrap();
        assert!(
            facts(rows(&back, &Sampling::default(), Columns::default().with(Column::Stones))) == expected,
            "{format}"
        );
    }
}
