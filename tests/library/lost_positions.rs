//! Forced wins, moves that hold and reviews, against a plain search.

use fastrand::Rng;
use fivescan::{Colour, Defence, Game, MoveVerdict, Outcome, Rule, Size, Solution, Solver};

use crate::{
    cases::{generated_games, with_colours},
    exhaustive::Exhaustive,
    forced_by_hand::{ANY_DEPTH, Known},
    reference::Plain,
    threats::{nearly_full, plain_of},
};

fn games(count: u64, size: &str, rule: Rule) -> Vec<Game> {
    let parse =
        |case: crate::cases::Case| Game::parse(&with_colours(case.played()), case.size, rule).unwrap();
    generated_games(count, size, rule).into_iter().map(parse).collect()
}

/// The position with the other side as the attacker.
pub fn defending(game: &Game) -> Exhaustive {
    Exhaustive::new(Plain::of(game.board()), game.rule(), game.to_move().other())
}

#[test]
fn a_four_that_leaves_no_vct_can_still_lose() {
    let game = Game::parse("h8 h9 i8 i9 g8 f8 h7 j9 g9", Size::STANDARD, Rule::Standard).unwrap();
    let verdict = Solver::new().judge_move(&game, "l9".parse().unwrap()).unwrap();
    assert_eq!((verdict.status(), verdict.line().unwrap()[0].to_string()), ("loses", "k9".into()));
    let after = Game::parse(&format!("{game} l9"), Size::STANDARD, Rule::Standard).unwrap();
    assert_eq!(Solver::new().win_by_threats(&after), Solution::None);
    plain_of(&after).check_forced_win(&mut Solver::new());
}

#[test]
fn on_small_boards_each_move_gets_the_verdict_of_an_exhaustive_search_under_every_rule() {
    let mut random = Rng::with_seed(8);
    let mut solver = Solver::new();
    // Wins, holds and losses.
    let mut seen = [0; 3];
    for &rule in Rule::ALL {
        let mut boards = 0;
        while boards < 12 {
            let attacker_first = nearly_full(&mut random, rule).game();
            let game =
                Game::from_position(attacker_first.board().clone(), rule, attacker_first.to_move().other());
            let free: Vec<_> =
                game.size().points().filter(|&point| game.board().get(point).is_none()).collect();
            if !(6..=11).contains(&free.len()) {
                continue;
            }
            boards += 1;
            let mut known = [Known::new(), Known::new()];
            for point in free {
                let mut after = game.clone();
                if after.play(point).unwrap().by.is_some() {
                    continue;
                }
                let is_lost = plain_of(&after).has_forced_win(ANY_DEPTH, &mut known[0]);
                let is_won = !is_lost && defending(&after).is_lost(ANY_DEPTH, &mut known[1]);
                let expected = if is_won { 0 } else { 1 + usize::from(is_lost) };
                let verdict = solver.judge_move(&game, point).unwrap();
                assert_eq!(verdict.status(), ["wins", "holds", "loses"][expected], "{after:?}");
                seen[expected] += 1;
                assert!(verdict.line().unwrap_or_default().iter().all(|&next| after.play(next).is_ok()));
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 0), "{seen:?}");
}

#[test]
fn on_open_boards_a_plain_search_finds_no_win_where_the_solver_says_none() {
    let mut solver = Solver::new().budget(200_000);
    let mut checked = 0;
    for &rule in Rule::ALL {
        // The plain search tries every reply to every move, which only a small board keeps quick.
        for game in games(2, "9", rule) {
            for position in (0..game.moves().len().min(14)).rev().take(4).map(|ply| game.until(ply)) {
                if solver.forced_win(&position) == Solution::None {
                    assert!(!plain_of(&position).has_forced_win(1, &mut Known::new()), "{position:?}");
                    checked += 1;
                }
            }
        }
    }
    assert!(checked >= 10, "{checked}");

    // The plain search does see a win that takes a threat: here a double three.
    let game = Game::parse("d5 a1 e5 a9 f6 i1 f7 i9", "9".parse().unwrap(), Rule::Standard).unwrap();
    assert_eq!(solver.win_by_fours(&game), Solution::None);
    assert!(plain_of(&game).has_forced_win(1, &mut Known::new()));
    assert!(solver.forced_win(&game).length().is_some());
}

#[test]
fn a_review_is_borne_out_by_the_plain_judge() {
    let mut solver = Solver::new().budget(20_000_000);
    // Missed wins, losing moves, and moves that hold.
    let mut seen = [0; 3];
    for &rule in Rule::ALL {
        for game in games(10, "7", rule).into_iter().chain(games(1, "10", rule)) {
            let review = Solver::new().budget(200_000).review(&game, 6, None);
            let has_none = |game: &Game| !plain_of(game).has_forced_win(1, &mut Known::new());
            for miss in review.missed.iter().filter(|miss| miss.settled && miss.ply + 1 < game.moves().len())
            {
                plain_of(&game.until(miss.ply - 1)).check_forced_win(&mut solver);
                assert!(has_none(&game.until(miss.ply + 1)), "{game:?}");
                seen[0] += 1;
            }
            let Some(losing) = review.losing_move else { continue };
            assert_eq!(game.verdict().outcome, Outcome::from(losing.colour.other()));
            for ply in (losing.ply..game.moves().len()).step_by(2) {
                if solver.forced_win(&game.until(ply)) == Solution::None {
                    defending(&game.until(ply + 1)).check_lost(&mut solver);
                } else {
                    plain_of(&game.until(ply)).check_forced_win(&mut solver);
                }
            }
            assert!(!losing.settled || losing.ply < 8 || has_none(&game.until(losing.ply - 2)), "{game:?}");
            seen[1] += 1;
            if let Defence::Holds(point) = losing.defence {
                let mut better = game.until(losing.ply - 1);
                let verdict = solver.judge_move(&better, point).unwrap();
                assert!(matches!(verdict, MoveVerdict::Holds | MoveVerdict::Wins(_)), "{better:?} {point}");
                assert!(better.play(point).unwrap().by.is_some() || has_none(&better), "{better:?}");
                seen[2] += 1;
            }
        }
    }
    assert!(seen.iter().all(|&count| count >= 3), "{seen:?}");
}

#[test]
fn a_move_in_a_lost_position_is_not_blamed_but_the_one_before_it() {
    let blamed = |moves: &str, recorded| {
        let game = Game::parse(moves, Size::STANDARD, Rule::Standard).unwrap();
        let losing = Solver::new().budget(40_000_000).review(&game, 7, recorded).losing_move.unwrap();
        (losing.ply, losing.colour)
    };
    // After the four and its block there is no threat, but each of White's moves loses.
    let lost = "h8 h9 i8 i9 g8 f8 h7 j9 g9 l9 k9";
    for moves in [lost.into(), format!("{lost} a1")] {
        let (ply, colour) = blamed(&moves, Some(Outcome::Black));
        assert!(ply <= 10 && colour == Colour::White, "{moves}: {ply}");
    }
}
