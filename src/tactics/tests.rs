//! The solver against a search that tries every point with the plain judge.

use std::collections::HashMap;

use fastrand::Rng;

use super::{Missed, Solver, Vcf};
use crate::{
    Colour::{self, Black, White},
    Kernel, Point, Rule, Size,
    record::Judge,
    rules::plain::Plain,
    testing::{batch_of, diagram, generated, in_turn, points},
};

/// The definition of a forced win, tried on every four to any depth.
struct Exhaustive {
    board: Plain,
    size: Size,
    rule: Rule,
    attacker: Colour,
    known: HashMap<Vec<Option<Colour>>, Option<u32>>,
    /// Past this many known positions the search gives up, and its answer means nothing.
    most: usize,
    /// The attacks that may still be played, and whether that has ended any line.
    depth: u32,
    is_cut: bool,
}

impl Exhaustive {
    fn new(size: Size, rule: Rule, attacker: Colour) -> Self {
        Self {
            board: Plain::new(size),
            size,
            rule,
            attacker,
            known: HashMap::new(),
            most: usize::MAX,
            depth: u32::MAX,
            is_cut: false,
        }
    }

    fn with<T>(&mut self, point: Point, colour: Colour, look: impl FnOnce(&mut Self) -> T) -> T {
        self.board.set(point, Some(colour));
        let answer = look(self);
        self.board.set(point, None);
        answer
    }

    fn is_legal(&mut self, point: Point, colour: Colour) -> bool {
        self.board.is_free(point)
            && !(self.rule == Rule::Renju && colour == Black && self.board.foul(point).is_some())
    }

    fn wins(&mut self, point: Point, colour: Colour) -> bool {
        self.board.is_free(point)
            && self.with(point, colour, |this| this.board.win_through(point, this.rule).is_some())
    }

    fn winning_points(&mut self, colour: Colour) -> Vec<Point> {
        self.size.points().filter(|&point| self.wins(point, colour)).collect()
    }

    /// With the defender to move, the replies that do not lose at once; `None` if none is forced.
    fn replies(&mut self) -> Option<Vec<Point>> {
        let (attacker, defender) = (self.attacker, self.attacker.other());
        let threats = self.winning_points(attacker);
        if threats.is_empty() || !self.winning_points(defender).is_empty() {
            return None;
        }
        let stops_all = |this: &mut Self| !threats.iter().any(|&threat| this.wins(threat, attacker));
        let replies = self.size.points().filter(|&reply| {
            self.board.is_free(reply)
                && self.with(reply, defender, stops_all)
                && self.is_legal(reply, defender)
        });
        Some(replies.collect())
    }

    /// The length of the win that begins with `point`, against the replies that hold out longest.
    fn through(&mut self, point: Point) -> Option<u32> {
        let (attacker, defender) = (self.attacker, self.attacker.other());
        self.is_legal(point, attacker).then_some(())?;
        self.with(point, attacker, |this| {
            this.replies()?.into_iter().try_fold(1, |longest: u32, reply| {
                Some(longest.max(1 + this.with(reply, defender, Self::within_depth)?))
            })
        })
    }

    /// A four needs three more of the attacker's stones within reach on one line.
    fn is_near_three(&self, point: Point) -> bool {
        crate::Direction::ALL.iter().any(|&way| {
            (-4..=4).filter(|&steps| self.board.get(point.step(way, steps)) == Some(self.attacker)).count()
                >= 3
        })
    }

    fn shortest(&mut self) -> Option<u32> {
        (1..).find_map(|depth| {
            (self.depth, self.is_cut, self.known) = (depth, false, HashMap::new());
            let found = self.within_depth();
            (found.is_some() || !self.is_cut || self.known.len() > self.most).then_some(found)
        })?
    }

    fn within_depth(&mut self) -> Option<u32> {
        if !self.winning_points(self.attacker).is_empty() {
            return Some(0);
        }
        let cells: Vec<_> = self.size.points().map(|point| self.board.get(point)).collect();
        if let Some(&known) = self.known.get(&cells) {
            return known;
        }
        if self.depth == 0 || self.known.len() > self.most {
            self.is_cut = true;
            return None;
        }
        let candidates: Vec<_> = self.size.points().filter(|&point| self.is_near_three(point)).collect();
        self.depth -= 1;
        let shortest = candidates.into_iter().filter_map(|point| self.through(point)).min();
        self.depth += 1;
        self.known.insert(cells, shortest);
        shortest
    }

    fn solve(&self, solver: &mut Solver) -> Vcf {
        solver.board.reset(self.size);
        for point in self.size.points() {
            self.board.get(point).inspect(|&colour| solver.board.toggle(point, colour));
        }
        solver.solve(self.attacker, self.rule)
    }

    /// Plays the line: each attack is a legal four, each reply is forced, and the last four has no reply.
    #[track_caller]
    fn prove(&mut self, length: u32, line: &[Point]) {
        if length == 0 {
            return assert!(line.len() == 1 && self.wins(line[0], self.attacker), "{line:?}");
        }
        assert_eq!(line.len() as u32, 2 * length - 1, "{line:?}");
        for pair in line.chunks(2) {
            assert!(self.is_legal(pair[0], self.attacker), "{} in {line:?}", pair[0]);
            self.board.set(pair[0], Some(self.attacker));
            let replies = self.replies().unwrap_or_else(|| panic!("{} forces nothing in {line:?}", pair[0]));
            if matches!(self.rule, Rule::Caro | Rule::Caro6) && pair.len() == 2 {
                assert!(replies.contains(&pair[1]), "{line:?}");
            } else {
                assert_eq!(replies, pair[1..], "{line:?}");
            }
            pair.get(1).inspect(|&&reply| self.board.set(reply, Some(self.attacker.other())));
        }
    }
}

/// A crowded board without a five, and mostly without a four.
fn crowded(random: &mut Rng, rule: Rule) -> Exhaustive {
    let size = Size::of(random.u8(6..=8), random.u8(6..=10));
    let attacker = Colour::ALL[random.usize(..2)];
    let mut plain = Exhaustive::new(size, rule, attacker);
    for _ in 0..random.usize(size.area() / 3..size.area()) {
        let point = size.at(random.usize(..size.rows()), random.usize(..size.cols()));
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

fn drawn(picture: &str, rule: Rule, attacker: Colour) -> Exhaustive {
    let board = diagram(picture);
    Exhaustive { board: Plain::of(board.stones()), ..Exhaustive::new(board.size(), rule, attacker) }
}

fn listed(rule: Rule, attacker: Colour, stones: [Vec<Point>; 2]) -> Exhaustive {
    let mut plain = Exhaustive::new(Size::STANDARD, rule, attacker);
    for (&colour, stones) in Colour::ALL.iter().zip(stones) {
        stones.into_iter().for_each(|point| plain.board.set(point, Some(colour)));
    }
    plain
}

#[test]
fn every_rule_gives_the_shortest_win_of_an_exhaustive_search() {
    let (mut random, mut solver) = (Rng::with_seed(5), Solver::new(Solver::BUDGET));
    for &rule in Rule::ALL {
        let mut lengths = Vec::new();
        for case in 0..300 {
            let mut plain = Exhaustive { most: 300, ..crowded(&mut random, rule) };
            let (expected, found) = (plain.shortest(), plain.solve(&mut solver));
            if plain.known.len() > plain.most {
                continue;
            }
            let context = format!("{rule} {case}, {} to move\n{}", plain.attacker, solver.board.to_board());
            if let Vcf::Win { length, line } = found {
                assert_eq!(Some(length), expected, "{context}");
                plain.prove(length, &line);
            } else {
                assert_eq!((found, expected), (Vcf::None, None), "{context}");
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
    let (mut random, mut full, mut unknown) = (Rng::with_seed(6), Solver::new(Solver::BUDGET), 0);
    let mut small = [0, 1, 3, 10, 30].map(Solver::new);
    for &rule in Rule::ALL.iter().cycle().take(300) {
        let plain = crowded(&mut random, rule);
        let expected = plain.solve(&mut full);
        for found in small.iter_mut().map(|solver| plain.solve(solver)) {
            assert!(found == expected || found == Vcf::Unknown, "{found:?} for {expected:?}");
            unknown += usize::from(found == Vcf::Unknown);
        }
    }
    assert!(unknown > 100);
}

#[test]
fn under_caro_a_four_with_two_winning_points_can_be_shut_in() {
    // After f1, White's g1 takes one point, and shuts in the five that b1 would make.
    let solve = |picture, rule| drawn(picture, rule, Black).solve(&mut Solver::new(100));
    assert_eq!(solve("o.xxx..o", Rule::Standard), Vcf::Win { length: 1, line: points("f1") });
    for rule in [Rule::Caro, Rule::Caro6] {
        assert_eq!(solve("o.xxx...", rule), Vcf::None);
        assert_eq!(solve("..xxx.o.", rule), Vcf::None);
        assert!(matches!(solve("..xxx...", rule), Vcf::Win { length: 1, .. }));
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
    let solve = |rule| drawn(picture, rule, White).solve(&mut Solver::new(100));
    assert_eq!(solve(Rule::Renju), Vcf::Win { length: 1, line: points("d2") });
    assert_eq!(solve(Rule::Standard), Vcf::None);
}

#[test]
fn a_huge_tree_ends_within_the_default_budget() {
    let black = "m3 n3 l4 n4 g5 k5 h6 i6 l6 g7 k7 l7 m7 g8 i8 k8 e9 j9 l9 n9 f10 g10 h10 k10 l10 m10 i11 j11 \
        o11 l12 j13 k13 l13 i14 m14";
    let white = "k3 m4 m5 n5 d6 f6 j6 k6 m6 n6 h7 j7 n7 d8 e8 f8 h8 l8 n8 f9 g9 h9 i9 k9 i10 j10 h11 k11 l11 \
        m11 n11 i12 m12 m13 k14";
    let plain = listed(Rule::Renju, Black, [black, white].map(points));
    assert_eq!(plain.solve(&mut Solver::new(1000)), Vcf::Unknown);
    assert_ne!(plain.solve(&mut Solver::new(Solver::BUDGET)), Vcf::Unknown);
}

#[test]
fn missed_lists_the_moves_after_which_no_win_is_forced() {
    let (mut solver, mut total) = (Solver::new(Solver::BUDGET), 0);
    let judge = Judge::new(None, Kernel::best());
    for &rule in Rule::ALL {
        for row in judge.judge(&generated(25, "7x8", rule, false)[0].lend()).unwrap().rows() {
            let (mut board, mut expected) = (Plain::new(row.size()), Vec::new());
            for (before, next) in row.raw.played().iter().enumerate() {
                let (point, colour) = (next.target(), next.colour());

                let fresh =
                    || Exhaustive { board: board.clone(), ..Exhaustive::new(row.size(), rule, colour) };
                let length = fresh()
                    .shortest()
                    .filter(|_| !fresh().wins(point, colour) && fresh().through(point).is_none());
                expected.extend(length.map(|length| (before, length)));
                board.set(point, Some(colour));
            }
            let mut found = Vec::new();
            let missed = solver.missed(row.size(), row.moves_to_end(), row.rule, |before, length| {
                found.push((before, length))
            });
            assert_eq!(found, expected, "{rule} {:?}", row.raw.moves);
            assert_eq!(
                missed,
                Missed { plies: found.iter().map(|pair| pair.0 + 1).collect(), unknown: vec![] }
            );
            total += found.len();
        }
    }
    assert!(total > 20, "{total}");
}

#[test]
fn missed_says_where_the_budget_could_not_tell() {
    let batch = batch_of([(Size::STANDARD, in_turn(points("h8 a1 i8 a3 j8 a15 o1")))]);
    let judge = Judge::new(Some(Rule::Freestyle), Kernel::best());
    let row = judge.judge(&batch.lend()).unwrap().row(0);
    assert_eq!(
        Solver::new(100).missed(row.size(), row.moves_to_end(), row.rule, |_, _| {}),
        Missed { plies: vec![7], unknown: vec![] }
    );
    assert_eq!(
        Solver::new(0).missed(row.size(), row.moves_to_end(), row.rule, |_, _| {}),
        Missed { plies: vec![], unknown: vec![7] }
    );
}

/// Here, and not in `tests/shared`, as the plain judge is private to the crate.
#[test]
#[ignore = "needs ../shared"]
fn every_line_found_in_real_games_is_proved() {
    let truth = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/truth/vcf.jsonl"));
    let (mut solver, mut proved) = (Solver::new(Solver::BUDGET), 0);
    for line in truth.unwrap().lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let stones = |colour: &str| {
            case[colour].as_array().unwrap().iter().flat_map(|name| points(name.as_str().unwrap())).collect()
        };
        let attacker = if case["to_move"] == "black" { Black } else { White };
        let mut plain =
            listed(case["rule"].as_str().unwrap().parse().unwrap(), attacker, ["black", "white"].map(stones));
        if let Vcf::Win { length, line } = plain.solve(&mut solver) {
            assert_eq!(case["vcf"], length);
            plain.prove(length, &line);
            proved += 1;
        }
    }
    assert_eq!(proved, 991);
}
