//! Random and generated games.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::{Move, agreed, batch, draft};
use crate::{By, Colour, Rule, Size, record::Draft, testing::generated};

/// Play in one corner, so that runs come about, with no regard for whether the game has ended. Some games
/// have set-up stones; some have passes, moves out of turn and illegal moves.
fn random_game(random: &mut Rng) -> Draft {
    let sizes = ["3", "5", "6", "7x9", "15", "15", "19", "20", "1x63", "8x63", "63x8", "63"];
    let size: Size = sizes[random.usize(..sizes.len())].parse().unwrap();
    let [top, left] = [size.rows(), size.cols()].map(|length| length.saturating_sub(8) * random.usize(..2));
    let mut points: Vec<_> = (0..64).filter_map(|n| size.point(top + n / 8, left + n % 8)).collect();
    random.shuffle(&mut points);
    points.truncate(random.usize(1..80));
    let (setup, is_untidy) = (if random.u8(..4) == 0 { random.usize(..30) } else { 0 }, random.bool());
    let (mut moves, mut colour) = (Vec::new(), Colour::Black);
    for (n, &point) in points.iter().enumerate() {
        moves.push(match random.u8(..100) {
            _ if n < setup => Move::set_up(colour, point),
            0..4 if is_untidy => Move::pass(colour),
            4..10 if is_untidy => Move::play(colour.other(), point),
            10 if is_untidy => Move::play(colour, points[0]),
            11 if is_untidy => Move::play(colour, size.move_at(random.i64(-2..70), random.i64(-2..70))),
            _ => Move::play(colour, point),
        });
        colour = colour.other();
    }
    draft(size, Some(Rule::ALL[random.usize(..Rule::ALL.len())]), moves)
}

#[test]
fn random_games_of_mixed_sizes_and_rules_end_as_the_plain_judge_says() {
    let (mut random, mut endings) = (Rng::with_seed(3), BTreeSet::new());
    for _ in 0..8 {
        let batch = batch((0..1000).map(|_| random_game(&mut random)));
        for rule in Rule::ALL.iter().copied().map(Some).chain([None]) {
            endings.extend(agreed(&batch, rule).iter().filter_map(|verdict| verdict.by));
        }
    }
    assert_eq!(Vec::from_iter(endings), By::ALL);
}

#[test]
fn generated_records_end_as_the_plain_judge_says_under_their_own_rule_and_any_other() {
    for &played_by in Rule::ALL {
        for (size, positions) in [("15", false), ("15", true), ("19", false), ("6x9", false)] {
            for batch in generated(150, size, played_by, positions) {
                assert!(agreed(&batch, Some(played_by)).iter().any(|verdict| verdict.line.is_some()));
                Rule::ALL.iter().for_each(|&rule| drop(agreed(&batch, Some(rule))));
            }
        }
    }
}
