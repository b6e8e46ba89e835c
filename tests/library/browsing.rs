//! Databases, pages, and what the served page asks of a game.

use std::sync::Arc;

use fivescan::{
    By, Colour, Database, Filter, Game, Generator, Outcome, OwnedRecord, Puzzle, Puzzles, Record, Rule, Scan,
    Size, Solution, Solver, Trial,
    search::{Order, SortBy},
};

use crate::{
    cases::{generated_file, generated_games, scan, with_colours},
    exhaustive::Exhaustive,
    reference::Plain,
};

fn database() -> Database {
    let mut database = Database::default();
    let dated = b"black,white,date,moves\nann,Bob,31.01.2024,h8\nBob,Cy,2023-05-01,h8 i9\n,ann,,h8 i9 j8\n";
    database.add(scan(&generated_file(Generator::new(5000))).pack_temporarily().unwrap());
    database.add(Scan::from_bytes("a.csv", dated).pack_temporarily().unwrap());
    database
}

fn all(scan: &Scan) -> Vec<OwnedRecord> {
    let mut records = Vec::new();
    scan.for_each(|record| records.push(record.into())).unwrap();
    records
}

fn plain_key(by: SortBy, record: &Record) -> (Option<usize>, Option<String>) {
    let text = match by {
        SortBy::Plies => return (record.plies(), None),
        SortBy::Black => record.player(Colour::Black).map(str::to_lowercase),
        SortBy::White => record.player(Colour::White).map(str::to_lowercase),
        SortBy::Date => record.iso_date().map(|date| date.to_string()),
        _ => record.event().map(str::to_lowercase),
    };
    (None, text)
}

#[test]
fn a_page_is_a_slice_of_the_whole_sorted_list() {
    let database = database();
    let name = |record: &OwnedRecord| format!("{:?}", record.record());
    for filter in [Filter::new(), Filter::new().result(Outcome::White), Filter::new().player("ANN")] {
        let scan = database.scan().filter(filter);
        let in_input_order = all(&scan);
        let mut orders = vec![(Order::default(), in_input_order.clone())];
        for &by in SortBy::ALL {
            let mut up = in_input_order.clone();
            up.sort_by_cached_key(|record| plain_key(by, &record.record()));
            let mut down = in_input_order.clone();
            down.sort_by_cached_key(|record| std::cmp::Reverse(plain_key(by, &record.record())));
            orders.extend([(Order::ascending(by), up), (Order::descending(by), down)]);
        }
        for (order, sorted) in orders {
            for first in [0, 1, 4090, sorted.len() - 1, sorted.len()] {
                let page = scan.page(order, first as u64, 10).unwrap();
                let expected: Vec<_> = sorted.iter().skip(first).take(10).map(name).collect();
                assert_eq!(page.total, sorted.len() as u64);
                assert_eq!(
                    page.records.iter().map(|(_, record)| name(record)).collect::<Vec<_>>(),
                    expected,
                    "{order:?}"
                );
                if let Some((place, record)) = page.records.last() {
                    assert_eq!(name(&database.scan().nth(place.unwrap()).unwrap().unwrap()), name(record));
                }
            }
        }
    }
    assert!(database.scan().nth(5003).unwrap().is_none());
    assert!(Scan::from_reader("a", &b"h8"[..]).page(Order::default(), 0, 1).is_err());
}

#[test]
fn the_rows_of_a_foul_are_enough_to_make_it_one() {
    let mut fouls = Vec::new();
    for case in generated_games(1500, "15", Rule::Renju) {
        let game = Game::parse(&with_colours(case.played()), case.size, Rule::Renju).unwrap();
        let (least_rows, stones) = match game.verdict().by {
            Some(By::DoubleThree) => (2, 3..=3),
            Some(By::DoubleFour) => (2, 4..=4),
            Some(By::Overline) => (1, 6..=9),
            _ => continue,
        };
        let last = game.moves().last().unwrap().point().unwrap();
        let rows = game.deciding_rows();
        assert!(rows.len() >= least_rows, "{game:?}");
        let mut alone = Plain::new(case.size);
        for row in rows {
            assert!(stones.contains(&row.len()) && row.contains(&last), "{game:?}");
            assert!(row.iter().all(|&point| game.board().get(point) == Some(Colour::Black)), "{game:?}");
            row.into_iter()
                .filter(|&point| point != last)
                .for_each(|point| alone.set(point, Some(Colour::Black)));
        }
        assert_eq!(alone.foul(last), game.verdict().by, "{game:?}");
        fouls.extend(game.verdict().by.filter(|by| !fouls.contains(by)));
    }
    assert!(fouls.len() >= 2, "{fouls:?}");
}

#[test]
fn a_trial_goes_on_just_where_the_plain_judge_finds_a_win() {
    let mut solver = Solver::new();
    let mut seen = [0; 2];
    for &rule in Rule::ALL {
        for case in generated_games(10, "9", rule) {
            let game = Game::parse(&with_colours(case.played()), case.size, rule).unwrap();
            for Puzzle { position, .. } in
                crate::cases::puzzles(&mut solver, &game, None, Puzzles::of_length(1).with_played_wins())
            {
                let mut plain = Exhaustive::new(Plain::of(position.board()), rule, position.to_move());
                for point in game.size().points().filter(|&point| position.board().get(point).is_none()) {
                    let wins =
                        matches!(solver.try_four(&position, point).unwrap(), Trial::Won | Trial::Blocked(_));
                    assert_eq!(wins, plain.win_through(point).is_some(), "{point} in {position:?}");
                    seen[usize::from(wins)] += 1;
                }
            }
        }
    }
    assert!(seen[1] >= 30 && seen[0] > seen[1], "{seen:?}");
}

#[test]
fn a_solver_that_is_told_to_stop_gives_up() {
    let game = Game::parse("h8 a1 i8 a15 j9 o1 j10 o15", Size::STANDARD, Rule::Standard).unwrap();
    let answer = |stops: bool| Solver::new().stop_on(Arc::new(stops.into())).clone().win_by_threats(&game);
    assert_eq!((answer(false).status(), answer(true)), ("win", Solution::Unknown));
}

#[test]
fn a_database_gives_the_results_of_each_rule_whatever_it_was_asked_before() {
    let games = generated_file(Generator::new(5000).rule(Rule::Renju));
    let mut database = Database::default();
    database.add(scan(&games).pack_temporarily().unwrap());
    for rule in [None, Some(Rule::Caro), None, Some(Rule::Freestyle)] {
        for position in ["h8 i9 j8", "", "h8 i9 j8"].map(|moves| moves.parse().unwrap()) {
            let results =
                |scan: Scan| rule.into_iter().fold(scan, Scan::rule).next_moves(&position).unwrap().results;
            assert_eq!(results(database.scan()), results(scan(&games)));
        }
    }
    let disputed =
        |rule| database.scan().rule(rule).next_moves(&Default::default()).unwrap().results.disputed;
    assert!(disputed(Rule::Renju) == 0 && disputed(Rule::Freestyle) > 0);
}
