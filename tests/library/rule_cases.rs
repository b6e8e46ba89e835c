//! The cases that scripts get wrong, each with the answer that the rules give.

use fivescan::{
    By, Colour, Direction, Game,
    Outcome::{self, Black, Both, Unfinished, White},
    Rule::{self, Caro, Caro6, Freestyle, Renju, Standard},
    Size, forbidden_points, judge_board,
};

use crate::{
    cases::{Case, agreed},
    geometry::{diagram, in_turn, points},
    reference::{Plain, Ruling},
};

/// What every judge says of a game on 15×15; `--` is a pass.
fn ruling(rule: Rule, moves: &str) -> Ruling {
    agreed(&[Case::game(Size::STANDARD, in_turn(moves))], rule).remove(0)
}

/// Its outcome, its ending and its last ply.
fn game(rule: Rule, moves: &str) -> (Outcome, Option<(By, u32)>) {
    let ruling = ruling(rule, moves);
    (ruling.outcome, ruling.by.zip(ruling.ply))
}

fn position(rule: Rule, picture: &str) -> Outcome {
    judge_board(&diagram(picture), rule).outcome
}

/// The foul of a black stone on the `*`.
fn foul(picture: &str) -> Option<By> {
    let board = diagram(picture);
    let star = picture.split_whitespace().collect::<String>().find('*').unwrap();
    let point = board.size().points().nth(star).unwrap();
    let fast =
        forbidden_points(&board).into_iter().find(|&(forbidden, _)| forbidden == point).map(|(_, foul)| foul);
    assert_eq!(fast, Plain::of(&board).foul(point));
    fast
}

#[test]
fn a_five_that_later_grows_into_an_overline_has_won_under_standard() {
    assert_eq!(game(Standard, "d8 a1 e8 a3 f8 a5 g8 a7 h8 a9 i8"), (Black, Some((By::Five, 9))));
    assert_eq!(position(Standard, ".xxxxxx."), Unfinished);
}

#[test]
fn a_five_that_is_later_shut_in_has_won_under_caro() {
    assert_eq!(game(Caro, "d8 c8 e8 a3 f8 a5 g8 a7 h8 i8"), (Black, Some((By::Five, 9))));
    assert_eq!(game(Caro, "d8 c8 e8 i8 f8 a5 g8 a7 h8"), (Unfinished, None));
}

#[test]
fn the_edge_shuts_nothing_in_and_caro6_lets_any_overline_win() {
    assert_eq!(position(Caro, "xxxxxo"), Black);
    assert_eq!(position(Caro6, "oxxxxxo."), Unfinished);
    assert_eq!(position(Caro6, "oxxxxxxo"), Black);
}

#[test]
fn five_beats_a_foul_made_by_the_same_stone() {
    let overline_but_for_h8 = "h5 a1 h6 a3 h7 a5 h9 a7 h10 a9";
    assert_eq!(game(Renju, &format!("{overline_but_for_h8} h8")), (White, Some((By::Overline, 11))));
    let with_five = format!("{overline_but_for_h8} d8 o1 e8 o3 f8 o5 g8 o7 h8");
    assert_eq!(game(Renju, &with_five), (Black, Some((By::Five, 19))));
}

#[test]
fn joining_three_and_two_makes_an_overline_that_each_rule_judges_its_own_way() {
    let black = "c8 a1 d8 a3 e8 a5 g8 a7 h8 a9 f8";
    let white = "o1 c8 a1 d8 a3 e8 a5 g8 a7 h8 a9 f8";
    for rule in [Freestyle, Caro6] {
        assert_eq!(game(rule, black), (Black, Some((By::Five, 11))));
        assert_eq!(game(rule, white), (White, Some((By::Five, 12))));
    }
    for rule in [Standard, Caro] {
        assert_eq!([game(rule, black), game(rule, white)], [(Unfinished, None); 2]);
    }
    assert_eq!(game(Renju, black), (White, Some((By::Overline, 11))));
    assert_eq!(game(Renju, white), (White, Some((By::Five, 12))));
}

#[test]
fn when_both_sides_make_five_the_earlier_wins() {
    for &rule in Rule::ALL {
        assert_eq!(game(rule, "d8 d9 e8 e9 f8 f9 g8 g9 h8 h9"), (Black, Some((By::Five, 9))));
        assert_eq!(game(rule, "d8 d9 e8 e9 f8 f9 g8 g9 a1 h9 h8"), (White, Some((By::Five, 10))));
        assert_eq!(position(rule, "xxxxx ooooo"), Both);
    }
}

#[test]
fn play_after_a_foul_changes_nothing() {
    let moves = "h8 a1 h9 a3 i10 a5 j10 a7 h10 a9 h11 a11 h12";
    assert_eq!(game(Renju, moves), (White, Some((By::DoubleThree, 9))));
    assert_eq!(game(Standard, moves), (Black, Some((By::Five, 13))));
}

#[test]
fn a_pass_counts_as_a_ply_and_hands_the_turn_over() {
    for &rule in Rule::ALL {
        assert_eq!(game(rule, "-- d8 -- e8 -- f8 a1 g8 -- h8 --"), (White, Some((By::Five, 10))));
    }
}

#[test]
fn a_move_on_a_taken_point_or_off_the_board_loses() {
    assert_eq!(game(Freestyle, "h8 h8"), (Black, Some((By::Illegal, 2))));
    assert_eq!(game(Renju, "h8 h9 p1"), (White, Some((By::Illegal, 3))));
}

#[test]
fn fours_are_counted_as_sets_of_stones_not_as_directions() {
    assert_eq!(foul("..xx*x.."), None);
    for picture in ["x.x*x.x", "xx.*x.xx", "xxx.*.xxx"] {
        assert_eq!(foul(picture), Some(By::DoubleFour), "{picture}");
    }
}

#[test]
fn a_three_that_cannot_become_a_straight_four_is_no_three() {
    let with_row = |row| foul(&format!("......... ......... ....x.... ....x.... {row} ......... ........."));
    assert_eq!(with_row("..xx*...."), Some(By::DoubleThree));
    assert_eq!(with_row(".oxx*...."), None);
    assert_eq!(with_row("o.xx*.o.."), None);
}

#[test]
fn of_two_runs_from_one_stone_the_one_across_is_the_line() {
    let board = diagram(
        "xxxxx
         xx...
         x.x..
         x..x.
         x...x",
    );
    let line = judge_board(&board, Standard).line.unwrap();
    assert_eq!(line.points().collect::<Vec<_>>(), points("a5 b5 c5 d5 e5"));
}

#[test]
fn one_stone_may_make_two_fives_from_the_same_column() {
    let moves = "e8 a1 f8 a3 g8 a5 h8 a7 e9 o1 f10 o3 g11 o5 h12 o7 d8 -- d8";
    for &rule in Rule::ALL {
        assert_eq!(game(rule, moves), (Black, Some((By::Five, 17))));
    }
}

#[test]
fn of_two_fives_made_by_one_stone_under_caro_only_one_that_is_shut_at_both_ends_is_passed_over() {
    for (stop, line) in [("h7", "h8 i8 j8 k8 l8"), ("o1", "h12 h11 h10 h9 h8")] {
        let moves = format!("h12 h13 h11 {stop} h10 a1 h9 a3 i8 a5 j8 a7 k8 a9 l8 a11 h8");
        assert_eq!(ruling(Caro, &moves).line, Some(points(line)));
    }
}

#[test]
fn the_move_that_fills_the_board_draws_also_after_set_up_stones_and_passes() {
    let size = Size::new(2, 2).unwrap();
    let game = Game::parse("a1 | a2 -- b1 b2", size, Renju).unwrap();
    let case = Case { setup: in_turn("a1"), ..Case::game(size, game.moves().to_vec()) };
    let ruling = agreed(&[case], Renju).remove(0);
    assert_eq!((ruling.by, ruling.ply), (Some(By::Full), Some(4)));
    assert_eq!(ruling, game.verdict().into());
}

#[test]
fn a_line_tells_its_colour_and_its_direction() {
    let line = judge_board(&diagram("o o o o o"), Renju).line.unwrap();
    assert_eq!((line.colour(), line.direction()), (Colour::White, Direction::Down));
    let line =
        Game::parse("h8 a1 i8 a3 j8 a5 k8 a7 l8", Size::STANDARD, Renju).unwrap().verdict().line.unwrap();
    assert_eq!((line.colour(), line.direction()), (Colour::Black, Direction::Across));
}
