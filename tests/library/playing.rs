//! `Game`, move by move.

use fastrand::Rng;
use fivescan::{Colour, ErrorKind, Game, Move, Outcome, Rule, Size};

use crate::{
    cases::{Case, packed, scan},
    games::random_game,
    geometry::{diagram, points, random_point, size},
    reference::{Plain, Ruling},
};

#[test]
fn after_every_move_a_game_agrees_with_the_plain_judge() {
    let mut random = Rng::with_seed(9);
    let mut winning_points = 0;
    for (&rule, size) in
        Rule::ALL.iter().cycle().zip(["3", "6x7", "9", "5x20"].map(size).into_iter().cycle()).take(200)
    {
        let mut game = Game::new(size, rule);
        let mut moves = Vec::new();
        while !game.is_over() {
            let colour = Colour::ALL[moves.len() % 2];
            let mut board = Case::game(size, moves.clone()).plain_at(usize::MAX);
            assert_eq!(game.to_move(), colour);
            assert!(Plain::of(game.board()) == board);
            let wins = |&point: &_| {
                let mut after = board.clone();
                after.set(point, Some(colour));
                board.is_free(point) && after.win_through(point, rule).is_some()
            };
            assert_eq!(game.winning_points(), size.points().filter(wins).collect::<Vec<_>>(), "{game:?}");
            winning_points += game.winning_points().len();
            assert_eq!(
                game.forbidden_points(),
                if rule == Rule::Renju { board.forbidden_points() } else { vec![] }
            );

            let point = random_point(size, &mut random);
            match game.play(point) {
                Ok(verdict) => {
                    moves.push(Move::play(colour, point));
                    assert_eq!(
                        Ruling::from(verdict),
                        Case::game(size, moves.clone()).ruling(rule),
                        "{game:?}"
                    );
                }
                Err(error) => assert!(error.kind() == ErrorKind::IllegalMove && !board.is_free(point)),
            }
            assert_eq!(game.moves(), moves);
        }
    }
    assert!(winning_points > 100, "{winning_points}");
}

#[test]
fn a_game_reads_back_from_its_text_and_has_its_board_at_every_ply() {
    let mut random = Rng::with_seed(10);
    let cases: Vec<Case> = (0..500).map(|_| random_game(&mut random)).collect();
    let mut unmet = cases.iter();
    let check = |record: fivescan::Record| {
        let case = unmet.next().unwrap();
        let game = record.game();
        let again = Game::parse(&game.to_string(), game.size(), game.rule()).unwrap();
        assert_eq!(
            (again.moves(), again.board(), again.to_move()),
            (case.played(), game.board(), game.to_move())
        );
        assert_eq!(Ruling::from(again.verdict()), case.ruling(game.rule()));
        let ply = random.usize(..=case.played().len());
        assert!(Plain::of(&game.board_at(ply)) == case.plain_at(ply), "{game:?} at {ply}");
    };
    scan(&packed(&cases)).for_each(check).unwrap();
    assert!(unmet.next().is_none());
}

#[test]
fn a_move_that_cannot_be_played_is_refused_and_changes_nothing() {
    let mut game = Game::parse("h8 a1 i8 a2 j8 a3 k8 a4", Size::STANDARD, Rule::Standard).unwrap();
    let [taken, outside, winning, late] = points("h8 p1 l8 a5")[..] else { unreachable!() };
    let before = game.clone();
    assert_eq!(game.play(taken).unwrap_err().to_string(), "h8 is taken");
    assert_eq!(game.play(outside).unwrap_err().to_string(), "p1 is off the board");
    assert_eq!(game, before);
    assert_eq!(game.play(winning).unwrap().outcome, Outcome::Black);
    assert_eq!(game.play(late).unwrap_err().to_string(), "the game is over");
    assert_eq!(game.pass().unwrap_err().kind(), ErrorKind::IllegalMove);
}

#[test]
fn in_a_position_white_is_due_only_if_black_has_more_stones_or_it_is_stated() {
    let due = |picture, stated| Game::from_position(diagram(picture), Rule::Renju, stated).to_move();
    assert_eq!(
        ["...", "x..", "o..", "xo.", "xox"].map(|picture| due(picture, None).name()),
        ["black", "white", "black", "black", "white"]
    );
    assert_eq!(due("xo.", Some(Colour::White)), Colour::White);
}
