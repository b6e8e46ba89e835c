//! Wins by threats, reviews and puzzles, against the plain judge.

use std::collections::HashMap;

use fastrand::Rng;
use fivescan::{Colour, Game, Proof, Puzzles, Rule, Scan, Size, Solution, Solver};

use crate::{
    cases::{generated_games, puzzles, with_colours},
    exhaustive::Exhaustive,
    geometry::{random_colour, random_point},
    reference::Plain,
};

pub fn plain_of(game: &Game) -> Exhaustive {
    Exhaustive::new(Plain::of(game.board()), game.rule(), game.to_move())
}

#[track_caller]
fn check(game: &Game, solution: &Solution, proof: Option<Proof>) {
    assert_eq!(proof.as_ref().and_then(|proof| proof.played.point()), solution.line().map(|line| line[0]));
    let length = proof.map(|proof| plain_of(game).check_proof(&proof, &mut HashMap::new()));
    assert_eq!(length, solution.length(), "{game:?}");
    let mut played = game.clone();
    for &point in solution.line().unwrap_or_default() {
        played.play(point).unwrap();
    }
    assert_eq!(solution.line().map(|line| line.len().div_ceil(2) as u32), length.map(|length| length.max(1)));
}

/// A small board with few empty points, on which nobody has a four or a five.
pub fn nearly_full(random: &mut Rng, rule: Rule) -> Exhaustive {
    let size = Size::new(random.usize(6..=7), random.usize(6..=8)).unwrap();
    let attacker = random_colour(random);
    let mut plain = Exhaustive::new(Plain::new(size), rule, attacker);
    // Stretches that the defender stays out of, as random stones would leave the attacker no room.
    let points: Vec<_> = size.points().collect();
    let mut is_reserved = vec![false; points.len()];
    for _ in 0..random.usize(4..8) {
        let (start, direction) = (random_point(size, random), crate::geometry::DIRECTIONS[random.usize(..4)]);
        for point in (-4..=4).filter_map(|steps| crate::geometry::step(size, start, direction, steps)) {
            is_reserved[points.iter().position(|&other| other == point).unwrap()] = true;
        }
    }
    for (&point, is_reserved) in points.iter().zip(is_reserved) {
        let likely = if is_reserved { attacker } else { attacker.other() };
        let colours = if is_reserved { vec![likely] } else { vec![likely, attacker] };
        let is_quiet = |plain: &mut Exhaustive, colour| {
            plain.with(point, colour, |plain| plain.winning_points(colour).is_empty())
        };
        if random.u8(..100) < if is_reserved { 45 } else { 90 } {
            let colour = colours
                .into_iter()
                .find(|&colour| !plain.wins(point, colour) && is_quiet(&mut plain, colour));
            plain.board.set(point, colour);
        }
    }
    plain
}

#[test]
fn small_boards_get_the_answer_of_an_exhaustive_search_under_every_rule() {
    let cases = std::env::var("FIVESCAN_CASES").map_or(12, |cases| cases.parse().unwrap());
    let mut random = Rng::with_seed(7);
    let mut solver = Solver::new();
    let mut shortest = Solver::new().shortest();
    for &rule in Rule::ALL {
        let mut wins = 0;
        let mut others = 0;
        while wins < cases / 4 || others < cases {
            let mut plain = nearly_full(&mut random, rule);
            let game = plain.game();
            let free = game.size().points().filter(|&point| plain.board.is_free(point)).count();
            if free > 13 || solver.win_by_fours(&game) != Solution::None {
                continue;
            }
            let (solution, proof) = solver.prove(&game);
            if solution == Solution::None && others >= cases {
                continue;
            }
            let expected = plain.shortest_by_threats(&mut HashMap::new());
            assert_eq!(solution.status(), if expected.is_some() { "win" } else { "none" }, "{game:?}");
            check(&game, &solution, proof);
            assert_eq!(shortest.win_by_threats(&game).length(), expected, "{game:?}");
            *if expected.is_some() { &mut wins } else { &mut others } += 1;
        }
    }
}

#[test]
fn wins_in_whole_games_are_proved_under_every_rule() {
    let mut solver = Solver::new().budget(20_000);
    for &rule in Rule::ALL {
        let mut proved = 0;
        for case in generated_games(30, "10", rule) {
            let game = Game::parse(&with_colours(case.played()), case.size, rule).unwrap();
            for position in
                (game.moves().len().saturating_sub(8)..game.moves().len()).map(|ply| game.position_at(ply))
            {
                let (solution, proof) = solver.prove(&position);
                proved += usize::from(proof.is_some() && solver.win_by_fours(&position) == Solution::None);
                check(&position, &solution, proof);
                assert_eq!(Solver::new().budget(20_000).win_by_threats(&position), solution);
            }
        }
        assert!(proved >= 5, "{rule}: {proved}");
    }
}

#[test]
fn a_double_three_wins_only_if_it_is_in_time_for_the_defenders_fours() {
    let first_move = |white: [&str; 4]| {
        let moves =
            ["h8", "i8", "j9", "j10"].into_iter().zip(white).flat_map(|(black, white)| [black, white]);
        let game = Game::parse(&moves.collect::<Vec<_>>().join(" "), Size::STANDARD, Rule::Standard).unwrap();
        let (solution, proof) = Solver::new().shortest().prove(&game);
        check(&game, &solution, proof);
        assert_ne!(solution, Solution::Unknown);
        solution.line().map(|line| line[0].to_string())
    };
    // A three against the edge gives one four, and an open three a win.
    assert_eq!(first_move(["a1", "b1", "c1", "o15"]).as_deref(), Some("j8"));
    assert_eq!(first_move(["c2", "d2", "e2", "o15"]), None);
}

#[test]
fn a_game_that_is_over_has_no_win() {
    let game = Game::parse("h8 a1 i8 a2 j8 a3 k8 a4 l8", Size::STANDARD, Rule::Freestyle).unwrap();
    assert_eq!(game.winning_points(), []);
    assert_eq!(Solver::new().win_by_threats(&game), Solution::None);
}

#[test]
fn a_book_move_is_not_blamed() {
    let game = Game::parse("h8 h9 i8 i9 j8 a1 k8 l8 g8", Size::STANDARD, Rule::Standard).unwrap();
    let blamed = |book| {
        Solver::new()
            .budget(50_000)
            .review(&game, book, None)
            .losing_move
            .map(|losing| (losing.ply, losing.colour))
    };
    assert_eq!([blamed(5), blamed(6)], [Some((6, Colour::White)), None]);
}

#[test]
fn a_unique_puzzle_has_one_winning_four() {
    let mut solver = Solver::new();
    let wanted = Puzzles::of_length(1);
    let mut seen = [0; 2];
    for case in generated_games(60, "9", Rule::Renju) {
        let game = Game::parse(&with_colours(case.played()), case.size, Rule::Renju).unwrap();
        for ply in 0..game.moves().len() {
            let Some(puzzle) = puzzles(&mut solver, &game, Some(ply), wanted).pop() else { continue };
            let mut plain = plain_of(&puzzle.position);
            let winners = game.size().points().filter(|&point| plain.win_through(point).is_some()).count();
            assert_eq!(
                puzzles(&mut solver, &game, Some(ply), wanted.unique()).len() == 1,
                winners == 1,
                "{:?}",
                puzzle.position
            );
            seen[usize::from(winners == 1)] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count >= 5), "{seen:?}");
}

#[test]
#[ignore = "needs ../shared"]
fn every_known_win_in_real_games_is_found_and_proved() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/truth/vct.jsonl");
    let prove = |proved: &mut usize, record: fivescan::Record| {
        if let Some(status) = record.tag("vct") {
            let (solution, proof) = Solver::new().prove(&record.game());
            assert_eq!(solution.status(), status, "{record:?}");
            check(&record.game(), &solution, proof);
            *proved += 1;
        }
    };
    let proved = Scan::new([path]).fold(|| 0, prove, |all, part| *all += part).unwrap();
    assert_eq!(proved, 270);
}
