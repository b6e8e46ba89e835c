//! What other modules use of the rules, and the shortcuts whose failure would cost only speed.

use fastrand::Rng;

use super::{Move, Plain};
use crate::{
    Colour::{self, Black, White},
    Direction, Outcome, Point, Rule, Size,
    board::Symmetry,
    judge_board, judge_game,
    rules::{LineBoard, Screen, Track, due_after},
    testing::{diagram, generated, in_turn, points},
};

#[test]
fn a_move_has_the_bits_of_the_record_file_and_reads_as_its_point() {
    let point: Point = "c10".parse().unwrap();
    let cases = [
        (Move::play(Black, point), 0x0a02, "black:c10"),
        (Move::set_up(White, point), 0x8a82, "+white:c10"),
        (Move::pass(White), 0x7fff, "white:--"),
        (
            Move::set_up(White, point)
                .turned(Size::of(10, 3), Symmetry::all(Size::of(10, 3)).next().unwrap()),
            0x8a82,
            "+white:c10",
        ),
    ];
    for (stone, bits, text) in cases {
        let mut written = Vec::new();
        stone.write(&mut written);
        assert_eq!((bytemuck::cast::<_, u16>(stone), format!("{stone:?}")), (bits, text.into()));
        assert_eq!(written, text.split_once(':').unwrap().1.as_bytes());
    }
    let size = Size::of(12, 4);
    let mut images: Vec<_> =
        Symmetry::all(size).map(|turn| Move::play(White, point).turned(size, turn)).collect();
    images.sort_unstable();
    assert_eq!(
        images,
        Vec::from_iter(points("b3 c3 b10 c10").into_iter().map(|point| Move::play(White, point)))
    );
}

#[test]
fn white_is_due_only_where_black_has_more_stones() {
    let stones = in_turn(points("a1 a2 a3 a4 a5"));
    let due = [0..0, 0..1, 1..2, 0..2, 0..3, 1..4, 0..4, 0..5].map(|range| due_after(&stones[range]));
    assert_eq!(due, [Black, White, Black, Black, White, Black, Black, White]);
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
fn a_line_tells_its_colour_and_its_direction() {
    let line = judge_board(&diagram("o o o o o"), Rule::Renju).line.unwrap();
    assert_eq!((line.colour(), line.direction()), (White, Direction::Down));
    let moves = points("h8 a1 i8 a3 j8 a5 k8 a7 l8").into_iter().map(Some);
    let line = judge_game(Size::STANDARD, moves, Rule::Renju).line.unwrap();
    assert_eq!((line.colour(), line.direction()), (Black, Direction::Across));
}

#[test]
fn the_winning_points_are_those_on_which_the_plain_judge_finds_a_win() {
    let (mut random, mut found) = (Rng::with_seed(7), 0);
    for (size, &rule) in
        ["9", "5x63", "63x5"].iter().flat_map(|size| Rule::ALL.iter().map(move |rule| (size, rule)))
    {
        let size: Size = size.parse().unwrap();
        let (mut lines, mut plain) = (LineBoard::new(size), Plain::new(size));
        for point in size.points() {
            if let Some(&colour) = [Black, Black, White, White].get(random.usize(..5)) {
                lines.toggle(point, colour);
                plain.set(point, Some(colour));
            }
        }
        for &colour in Colour::ALL {
            let wins = |&point: &Point| {
                let mut after = plain.clone();
                after.set(point, Some(colour));
                plain.is_free(point) && after.win_through(point, rule).is_some()
            };
            let expected: Vec<_> = size.points().filter(wins).collect();
            assert_eq!(lines.winning_points(colour, rule), expected, "{rule} {colour}{:?}", lines.to_board());
            found += expected.len();
            for point in size.points().filter(|&point| plain.get(point) == Some(colour)) {
                assert_eq!(lines.win_at(point, colour, rule), plain.win_through(point, rule));
            }
            for stones in 1..5 {
                let has_enough = |&line: &usize| lines.track(line, colour).own.count_ones() >= stones;
                assert!(lines.holding(colour, stones).eq((0..4 * LineBoard::SPAN).filter(has_enough)));
            }
        }
    }
    assert!(found > 50, "{found}");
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

#[test]
fn the_screen_clears_most_games() {
    for size in ["15", "27", "8x27", "27x8"] {
        let batch = generated(60, size, Rule::Renju, false).remove(0);
        let (moves, screen) = (batch.lend().moves().unwrap(), Screen::new(size.parse().unwrap()));
        let cleared = (0..60).filter(|&game| screen.has_no_foul(moves.get(game))).count();
        assert!(cleared > 40, "{size}: {cleared}");
    }
    assert!(!Screen::new(Size::of(5, 28)).has_no_foul(&[]));
}

#[test]
fn the_screen_sees_a_double_three_anywhere_whatever_stands_elsewhere() {
    let size = Size::of(27, 27);
    let screen = Screen::new(size);
    let inner = |point: &Point| {
        size.contains(point.step(Direction::DownRight, 4))
            && size.contains(point.step(Direction::DownRight, -4))
    };
    for (point, ways) in size.points().filter(inner).zip(Direction::ALL.windows(2).cycle()) {
        let near = |steps: &'static [i32]| {
            ways.iter().flat_map(move |&way| steps.iter().map(move |&steps| point.step(way, steps)))
        };
        let room: Vec<_> = near(&[-2, -1, 0, 1, 2, 3]).collect();
        let white = size.points().filter(|point| !room.contains(point)).map(|point| Move::play(White, point));
        let mut moves: Vec<_> = white.chain(near(&[1, 2]).map(|point| Move::play(Black, point))).collect();
        assert!(screen.has_no_foul(&moves), "{point}");
        moves.push(Move::play(Black, point));
        assert!(!screen.has_no_foul(&moves), "{point}");
    }
}
