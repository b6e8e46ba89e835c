//! The solver against a search that tries every point with the plain judge.

use fastrand::Rng;
use fivescan::{
    Colour::{self, Black, White},
    Game, Point, Puzzles, Questions, Record, Rule, Size, Solution, Solver,
};

use crate::{
    cases::{generated_games, with_colours},
    exhaustive::Exhaustive,
    geometry::{diagram, points, random_colour, random_point},
    reference::Plain,
};

/// A crowded board without a five, and mostly without a four.
fn crowded(random: &mut Rng, rule: Rule) -> Exhaustive {
    let size = Size::new(random.usize(6..=8), random.usize(6..=10)).unwrap();
    let attacker = random_colour(random);
    let mut plain = Exhaustive::new(Plain::new(size), rule, attacker);
    for _ in 0..random.usize(size.area() / 3..size.area()) {
        let point = random_point(size, random);
        let colour = if random.u8(..5) < 3 { attacker } else { attacker.other() };
        let may_threaten = random.u8(..if colour == attacker { 60 } else { 4 }) == 0;
        if plain.board.is_free(point)
            && !plain.wins(point, colour)
            && (may_threaten || plain.with(point, colour, |plain| plain.winning_points(colour).is_empty()))
        {
            plain.board.set(point, Some(colour));
        }
    }
    plain
}

fn solve_picture(picture: &str, rule: Rule, attacker: Colour) -> Solution {
    Solver::new().win_by_fours(&Game::from_position(diagram(picture), rule, attacker))
}

fn listed(rule: Rule, attacker: Colour, stones: [Vec<Point>; 2]) -> Exhaustive {
    let mut board = Plain::new(Size::STANDARD);
    for (&colour, stones) in Colour::ALL.iter().zip(stones) {
        stones.into_iter().for_each(|point| board.set(point, Some(colour)));
    }
    Exhaustive::new(board, rule, attacker)
}

#[test]
fn every_rule_gives_the_shortest_win_of_an_exhaustive_search() {
    let mut random = Rng::with_seed(5);
    let mut solver = Solver::new();
    for &rule in Rule::ALL {
        let mut lengths = Vec::new();
        for _ in 0..300 {
            let mut plain = crowded(&mut random, rule);
            plain.most_positions = 300;
            let game = plain.game();
            let expected = plain.shortest();
            if plain.has_given_up() {
                continue;
            }
            let found = solver.win_by_fours(&game);
            assert!(
                found.length() == expected && found != Solution::Unknown,
                "{found:?} for {expected:?} in {game:?}"
            );
            if let Solution::Win { length, line, .. } = found {
                plain.prove(length, &line);
            }
            lengths.push(expected);
        }
        assert!(lengths.len() > 250, "{rule}: {}", lengths.len());
        for length in [None, Some(0), Some(1), Some(2), Some(3), Some(4)] {
            assert!(lengths.contains(&length), "no case of {length:?} under {rule}");
        }
    }
}

#[test]
fn a_small_budget_gives_unknown_and_never_a_wrong_answer() {
    let mut random = Rng::with_seed(6);
    let mut full = Solver::new();
    let mut small = [0, 1, 3, 10, 30].map(|moves| Solver::new().budget(moves));
    let mut unknown = 0;
    for &rule in Rule::ALL.iter().cycle().take(300) {
        let game = crowded(&mut random, rule).game();
        let expected = full.win_by_fours(&game);
        for found in small.iter_mut().map(|solver| solver.win_by_fours(&game)) {
            assert!(found == expected || found == Solution::Unknown, "{found:?} for {expected:?}");
            unknown += usize::from(found == Solution::Unknown);
        }
    }
    assert!(unknown > 100);
}

#[test]
fn under_caro_a_four_with_two_winning_points_can_be_shut_in() {
    // After f1, White's g1 takes one point, and shuts in the five that b1 would make.
    assert_eq!(solve_picture("o.xxx..o", Rule::Standard, Black).line(), Some(&points("f1")[..]));
    for rule in [Rule::Caro, Rule::Caro6] {
        assert_eq!(solve_picture("o.xxx...", rule, Black), Solution::None);
        assert_eq!(solve_picture("..xxx.o.", rule, Black), Solution::None);
        assert_eq!(solve_picture("..xxx...", rule, Black).length(), Some(1));
    }
}

#[test]
fn white_wins_by_a_four_that_black_is_forbidden_to_block() {
    // White's d2 leaves only d1, which would give Black six in a row.
    let picture = "...o..
                   ...o..
                   ...o..
                   ......
                   xxx.xx";
    assert_eq!(solve_picture(picture, Rule::Renju, White).line(), Some(&points("d2")[..]));
    assert_eq!(solve_picture(picture, Rule::Standard, White), Solution::None);
}

/// Black has many fours that have nothing to do with one another.
fn huge_tree() -> Exhaustive {
    let board = diagram(
        "...............
         ........x.o.x..
         .........xxxo..
         ........o..xo..
         .......oxxoooox
         .....xxxooxxx..
         ....xooooxox.x.
         ...oooxox.xo.o.
         ......xo.oxxxo.
         ...o.o.xxooxoo.
         ......x...x.oo.
         ...........xox.
         ..........o.xx.
         ...............
         ...............",
    );
    Exhaustive::new(Plain::of(&board), Rule::Renju, Black)
}

#[test]
fn unrelated_fours_are_not_tried_in_every_order() {
    let game = huge_tree().game();
    assert_eq!(Solver::new().budget(1000).win_by_fours(&game), Solution::None);
}

#[test]
fn a_long_game_of_blocked_threes_needs_little_work_at_each_move() {
    let size = Size::new(63, 63).unwrap();
    let mut game = Game::new(size, Rule::Freestyle);
    let mut starts = (0..63).step_by(5).flat_map(|row| (0..56).step_by(8).map(move |col| (row, col)));
    while let (Some(black), Some(white)) = (starts.next(), starts.next()) {
        // Each side blocks one end of the three that the other then builds.
        let turns = [(white, 0), (black, 0)]
            .into_iter()
            .chain((1..=3).flat_map(|step| [(black, step), (white, step)]));
        for ((row, col), step) in turns {
            game.play(size.point(row, col + step).unwrap()).unwrap();
        }
    }
    assert_eq!(game.moves().len(), 360);
    let mut solver = Solver::new().budget(1000);
    assert!((0..=360).all(|ply| solver.win_by_fours(&game.position_at(ply)) == Solution::None));
}

#[test]
#[ignore = "takes minutes; it confirms the answer that the test above expects"]
fn exhaustive_search_finds_no_win_in_the_huge_tree() {
    assert_eq!(huge_tree().shortest_within(u32::MAX), None);
}

#[test]
fn an_analysis_has_the_missed_wins_of_the_review() {
    let mut solver = Solver::new().budget(200_000);
    let questions = Questions { missed: true, ..Questions::default() };
    let mut total = 0;
    for &rule in Rule::ALL {
        for case in generated_games(10, "7x8", rule) {
            let game = Game::parse(&with_colours(case.played()), case.size, rule).unwrap();
            let analysis = solver.analyze(&Record::new(&game), &questions).unwrap();
            let missed = solver.review(&game, 0, None).missed;
            for settled in [true, false] {
                let expected = missed.iter().filter(|miss| miss.settled == settled).map(|miss| miss.ply);
                assert!(analysis.missed_plies(settled).unwrap().eq(expected), "{game:?}");
            }
            total += missed.len();
        }
    }
    assert!(total > 10, "{total}");
}

#[test]
fn a_missed_win_is_a_puzzle_but_a_win_that_is_only_put_off_is_not() {
    let puzzles = |moves, missed| {
        let game = Game::parse(moves, Size::STANDARD, Rule::Freestyle).unwrap();
        let questions = Questions { missed, puzzles: Some(Puzzles::of_length(1)), ..Questions::default() };
        let found = Solver::new().analyze(&Record::new(&game), &questions).unwrap().puzzles.unwrap();
        found.puzzles.iter().map(|puzzle| puzzle.ply).collect::<Vec<_>>()
    };
    let let_go = "h8 a1 h9 a3 h10 a15 o1 h11";
    assert_eq!(puzzles(let_go, true), [6]);
    assert!(puzzles(let_go, false).is_empty());
    assert_eq!(puzzles("h8 a1 h9 a3 h10 a15 o1 o15", true), [8]);
}

#[test]
#[ignore = "needs ../shared"]
fn every_line_found_in_real_games_is_proved() {
    let truth = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/truth/vcf.jsonl"));
    let mut solver = Solver::new();
    let mut proved = 0;
    for line in truth.unwrap().lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let stones = |colour: &str| {
            case[colour].as_array().unwrap().iter().flat_map(|name| points(name.as_str().unwrap())).collect()
        };
        let rule = case["rule"].as_str().unwrap().parse().unwrap();
        let attacker = case["to_move"].as_str().unwrap().parse().unwrap();
        let mut plain = listed(rule, attacker, ["black", "white"].map(stones));
        if let Solution::Win { length, line, .. } = solver.win_by_fours(&plain.game()) {
            assert_eq!(case["vcf"], length);
            plain.prove(length, &line);
            proved += 1;
        }
    }
    assert_eq!(proved, 991);
}
