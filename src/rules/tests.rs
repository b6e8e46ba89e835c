//! What other modules use of the rules. `tests/library` compares the verdicts themselves with the plain judge.

use fastrand::Rng;

use super::{LineBoard, Move, Outcome, Rule, Track};
use crate::board::{
    Colour::{self, Black, White},
    Point, Size, Symmetry,
};

#[test]
fn a_move_has_the_bits_of_the_record_file() {
    let point: Point = "c10".parse().unwrap();
    let moves = [Move::play(Black, point), Move::set_up(White, point), Move::pass(White)];
    assert_eq!(bytemuck::cast::<_, [u16; 3]>(moves), [0x0a02, 0x8a82, 0x7fff]);
    assert_eq!(format!("{moves:?}"), "[black:c10, +white:c10, white:--]");
}

#[test]
fn a_turned_stone_keeps_its_colour_and_stays_set_up() {
    let size = Size::of(12, 4);
    let stone = Move::set_up(White, "c10".parse().unwrap());
    let images: Vec<_> = Symmetry::all(size).map(|symmetry| stone.turned(size, symmetry)).collect();
    assert_eq!(format!("{images:?}"), "[+white:c10, +white:b10, +white:c3, +white:b3]");
}

#[test]
fn rules_have_gomocup_s_numbers_and_results_swap_with_the_seats() {
    let rules: Vec<_> =
        (0..20).filter_map(|number| Some(format!("{number} {}", Rule::from_gomocup(number)?))).collect();
    assert_eq!(rules, ["0 freestyle", "1 standard", "4 renju", "8 caro6", "9 caro"]);
    let results = Outcome::ALL.iter().filter(|outcome| outcome.is_result()).map(|result| result.swapped());
    assert_eq!(Vec::from_iter(results), [Outcome::White, Outcome::Black, Outcome::Draw]);
}

#[test]
fn the_lines_that_hold_some_stones_are_found() {
    let mut random = Rng::with_seed(7);
    for size in [Size::of(9, 9), Size::of(5, 63), Size::of(63, 5)] {
        let mut board = LineBoard::new(size);
        for point in size.points() {
            if let Some(&colour) = Colour::ALL.get(random.usize(..3)) {
                board.toggle(point, colour);
            }
        }
        for (colour, stones) in [(Black, 1), (White, 2), (Black, 3), (White, 4)] {
            let has_enough = |&line: &usize| board.track(line, colour).own.count_ones() >= stones;
            assert!(board.holding(colour, stones).eq((0..4 * LineBoard::SPAN).filter(has_enough)));
        }
    }
}

#[test]
fn stretches_of_five_are_sorted_by_their_stones_and_give_their_gaps() {
    for digits in 0..3_u64.pow(7) {
        let cells = |digit| (0..7).map(|bit| u64::from(digits / 3_u64.pow(bit) % 3 == digit) << bit).sum();
        let track = Track { own: cells(0), opposing: cells(1), empty: cells(2) };
        for (least, found) in (2..).zip(track.stretches()) {
            let fits = |first: &u32| {
                track.opposing >> first & 31 == 0 && (track.own >> first & 31).count_ones() >= least
            };
            let firsts = || (0..3).filter(fits);
            assert_eq!(found, firsts().map(|first| 1 << first).sum::<u64>());
            assert_eq!(track.gaps(found), firsts().fold(0, |gaps, first| gaps | 31 << first) & track.empty);
        }
    }
}
