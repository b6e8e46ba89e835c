//! Searches against a replay of every game that looks at the whole board after each move.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use fivescan::{
    Colour, Filter, Kernel, Move, Outcome, Point, Rule, Size,
    search::{Pattern, Position, Sameness},
};

use crate::{
    cases::{Case, generated_games, generated_positions, packed, scan, with_colours},
    geometry::{image, in_turn, size, symmetries},
    reference::Plain,
};

/// Small boards, on which games often meet: one size at a time, and then all mixed with positions.
fn databases() -> Vec<Vec<Case>> {
    let mut all: Vec<_> =
        ["15", "6", "5x8", "9x6"].map(|size| generated_games(150, size, Rule::Freestyle)).into();
    let positions = generated_positions(150, "6", Rule::Freestyle);
    let parts: Vec<_> = all.iter().chain([&positions]).collect();
    let mixed = (0..150).map(|number| parts[number % parts.len()][number].clone()).collect();
    all.push(mixed);
    all
}

/// Where a record matches.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Found {
    InPosition,
    AfterMove(usize),
}

/// Where `test` first likes the board and its number of stones.
fn replay(case: &Case, test: impl Fn(&Plain, usize) -> bool) -> Option<Found> {
    let mut board = case.plain_at(0);
    let Some(moves) = &case.moves else { return test(&board, case.setup.len()).then_some(Found::InPosition) };
    for ply in 0..=moves.len() {
        if test(&board, ply) {
            return Some(Found::AfterMove(ply));
        }
        if let Some(next) = moves.get(ply) {
            board.set(next.point().unwrap(), Some(next.colour()));
        }
    }
    None
}

fn has_image(board: &Plain, symmetry: usize, stones: &[Move]) -> bool {
    stones.iter().all(|stone| {
        let point = stone.point().unwrap();
        board.size().contains(point)
            && board.get(image(board.size(), symmetry, point)) == Some(stone.colour())
    })
}

/// A position to ask for.
struct Question {
    size: Size,
    stones: Vec<Move>,
    allows_others: bool,
}

impl Question {
    /// The start of a record, or a few of its stones, turned and shuffled.
    fn random(random: &mut Rng, cases: &[Case], allows_others: bool) -> Self {
        let case = &cases[random.usize(..cases.len())];
        let mut chosen = [&case.setup, case.played()].concat();
        if allows_others {
            random.shuffle(&mut chosen);
        }
        chosen.truncate([0, 1, 2, 2, 3, 3, 4, 8, 99][random.usize(..9)]);
        random.shuffle(&mut chosen);
        let symmetry = random.usize(symmetries(case.size));
        let turned =
            |stone: &Move| Move::play(stone.colour(), image(case.size, symmetry, stone.point().unwrap()));
        Self { size: case.size, stones: chosen.iter().map(turned).collect(), allows_others }
    }

    fn position(&self) -> Position {
        let position: Position = with_colours(&self.stones).parse().unwrap();
        if self.allows_others { position.among_other_stones() } else { position }
    }

    fn found_in(&self, case: &Case) -> Option<Found> {
        replay(case, |board, stones| {
            (self.allows_others || stones == self.stones.len())
                && symmetries(case.size).any(|symmetry| has_image(board, symmetry, &self.stones))
        })
    }
}

/// Returns the number of matches.
#[track_caller]
fn assert_finds(filter: Filter, cases: &[Case], plainly: impl Fn(&Case) -> Option<Found>) -> usize {
    let expected: Vec<_> =
        (0..).zip(cases).filter_map(|(index, case)| Some((index, plainly(case)?))).collect();
    let file = packed(cases);
    for kernel in Kernel::available() {
        let mut found = Vec::new();
        let add = |record: fivescan::Record| {
            found.push((record.index(), record.match_ply().map_or(Found::InPosition, Found::AfterMove)))
        };
        scan(&file).kernel(kernel).filter(filter.clone()).for_each(add).unwrap();
        assert_eq!(found, expected, "{filter:?} on {kernel}");
    }
    expected.len()
}

#[test]
fn a_position_is_found_in_any_order_and_under_any_symmetry() {
    let mut random = Rng::with_seed(1);
    for cases in databases() {
        for allows_others in [false, true] {
            let mut matches = 0;
            for _ in 0..40 {
                let question = Question::random(&mut random, &cases, allows_others);
                matches += assert_finds(Filter::new().position(question.position()), &cases, |case| {
                    question.found_in(case)
                });
            }
            assert!(matches > 100);
        }
    }
}

type Grid = Vec<Vec<u8>>;

/// Transposing and mirroring by turns visits all eight orientations.
fn orientations(mut grid: Grid) -> Vec<Grid> {
    let mut all = Vec::new();
    for _ in 0..4 {
        grid = (0..grid[0].len()).map(|col| grid.iter().map(|row| row[col]).collect()).collect();
        all.push(grid.clone());
        grid.reverse();
        all.push(grid.clone());
    }
    all
}

/// Whether `grid` is on the board with its top left on `corner`, where `x` is a stone of `x_colour`.
fn shows(board: &Plain, corner: Point, grid: &Grid, x_colour: Colour) -> bool {
    let (top, left) = board.size().row_col(corner).unwrap();
    let fits = |point, cell: u8| match cell {
        b'x' => board.get(point) == Some(x_colour),
        b'o' => board.get(point) == Some(x_colour.other()),
        b'.' => board.get(point).is_none(),
        _ => true,
    };
    (top..).zip(grid).all(|(row, cells)| {
        (left..)
            .zip(cells)
            .all(|(col, &cell)| board.size().point(row, col).is_some_and(|point| fits(point, cell)))
    })
}

#[test]
fn a_pattern_is_found_anywhere_in_any_orientation_at_its_first_ply() {
    let mut random = Rng::with_seed(2);
    let mut counts = BTreeSet::new();
    for cases in &databases()[1..] {
        for _ in 0..20 {
            let rows = random.usize(1..4);
            let cols = random.usize(1..7);
            let mut grid: Grid =
                (0..rows).map(|_| (0..cols).map(|_| b"xo..????"[random.usize(..8)]).collect()).collect();
            grid[random.usize(..rows)][random.usize(..cols)] = b'x';
            let pattern: Pattern = String::from_utf8(grid.join(&b'/')).unwrap().parse().unwrap();
            let (pattern, x_colours) = if random.bool() {
                (pattern.in_either_colour(), Colour::ALL)
            } else {
                (pattern, &[Colour::Black][..])
            };
            let grids = orientations(grid);
            let shows_at = |board: &Plain, corner| {
                grids.iter().any(|grid| x_colours.iter().any(|&colour| shows(board, corner, grid, colour)))
            };
            counts.insert(assert_finds(Filter::new().pattern(pattern), cases, |case| {
                replay(case, |board, _| case.size.points().any(|corner| shows_at(board, corner)))
            }));
        }
    }
    assert!(counts.len() > 20 && counts.contains(&0), "{counts:?}");
}

/// Black's wins, White's wins and draws, by the set of points in the question's orientation that were played next.
fn recount_next_moves(question: &Question, cases: &[Case]) -> BTreeMap<BTreeSet<Point>, [u64; 3]> {
    let size = question.size;
    let mut results = BTreeMap::<_, [u64; 3]>::new();
    for case in cases.iter().filter(|case| case.size == size) {
        let Some(Found::AfterMove(ply)) = question.found_in(case) else { continue };
        let Some(next) = case.played().get(ply).and_then(|next| next.point()) else { continue };
        let board = case.plain_at(ply);
        let fitting: Vec<_> =
            symmetries(size).filter(|&symmetry| has_image(&board, symmetry, &question.stones)).collect();
        let as_asked = size
            .points()
            .filter(|&point| fitting.iter().any(|&symmetry| image(size, symmetry, point) == next));
        let place = Outcome::ALL.iter().position(|&result| Some(result) == case.recorded).unwrap();
        results.entry(as_asked.collect()).or_default()[place] += 1;
    }
    results
}

#[test]
fn each_next_move_is_counted_with_its_images_in_the_askers_orientation() {
    let mut random = Rng::with_seed(3);
    let mut with_images = 0;
    for cases in databases() {
        let file = packed(&cases);
        for _ in 0..40 {
            let question = Question::random(&mut random, &cases, false);
            let expected = recount_next_moves(&question, &cases);
            let next = scan(&file)
                .with("size", &question.size.to_string())
                .unwrap()
                .next_moves(&question.position())
                .unwrap();
            let found = next.moves.iter().map(|choice| {
                let points = choice.same_as.iter().copied().chain(choice.played.point()).collect();
                (points, [choice.results.black, choice.results.white, choice.results.draw])
            });
            assert_eq!(found.collect::<BTreeMap<_, _>>(), expected, "{:?}", question.stones);
            assert_eq!(next.moves.len(), expected.len());

            let reaching = || cases.iter().filter(|case| question.found_in(case).is_some());
            assert_eq!(next.games as usize, reaching().filter(|case| case.size == question.size).count());
            assert_eq!((next.games + next.on_other_sizes) as usize, reaching().count());
            with_images += expected.keys().filter(|points| points.len() > 1).count();
        }
    }
    assert!(with_images > 20);
}

/// A record on so few points that many are alike.
fn tiny_case(random: &mut Rng) -> Case {
    let size = size(["3", "2x3", "3x2"][random.usize(..3)]);
    let mut names: Vec<String> = size.points().map(|point| point.to_string()).collect();
    random.shuffle(&mut names);
    let mut setup = in_turn(&names[..random.usize(1..6)].join(" "));
    let moves = setup.split_off([0, 0, 1, setup.len()][random.usize(..4)]);
    Case { moves: Some(moves).filter(|moves| !moves.is_empty()), ..Case::position(size, setup) }
}

#[test]
fn the_first_is_kept_of_the_records_that_some_symmetry_makes_equal() {
    let mut random = Rng::with_seed(4);
    let cases: Vec<Case> = (0..3000).map(|_| tiny_case(&mut random)).collect();
    let file = packed(&cases);
    for sameness in [Sameness::Moves, Sameness::Position] {
        // Each stone with its ply, which is 0 where the order does not count.
        let key = |case: &Case, symmetry| {
            let stones = case.setup.iter().map(|stone| (0, stone)).chain((1..).zip(case.played()));
            let placed = stones.map(|(ply, stone)| {
                let ply = if sameness == Sameness::Moves { ply } else { 0 };
                (ply, stone.colour(), image(case.size, symmetry, stone.point().unwrap()))
            });
            (case.size, placed.collect::<BTreeSet<_>>())
        };
        let mut seen = BTreeSet::new();
        let mut is_new = |case: &Case| {
            symmetries(case.size).all(|symmetry| !seen.contains(&key(case, symmetry)))
                && seen.insert(key(case, 0))
        };
        let expected: Vec<u64> =
            (0..).zip(&cases).filter(|(_, case)| is_new(case)).map(|(index, _)| index).collect();

        let mut kept = Vec::new();
        let counts = scan(&file).unique(sameness, |record| kept.push(record.index())).unwrap();
        assert_eq!(kept, expected);
        assert_eq!((counts.kept as usize, counts.duplicates as usize), (kept.len(), 3000 - kept.len()));
        assert!((100..2000).contains(&kept.len()));
        let by_game = scan(&file).unique(Sameness::Game, |_| {}).unwrap();
        let more = if sameness == Sameness::Moves { by_game.more_by_moves } else { by_game.more_by_position };
        assert_eq!(by_game.kept - more, counts.kept);
    }
}

#[test]
fn passes_and_illegal_moves_count_as_plies_but_place_no_stone() {
    let cases = [Case::game(Size::STANDARD, in_turn("h8 h8 z20 -- i9"))];
    for filter in
        [Filter::new().position("h8 b:i9".parse().unwrap()), Filter::new().pattern("x./.x".parse().unwrap())]
    {
        assert_eq!(assert_finds(filter, &cases, |_| Some(Found::AfterMove(5))), 1);
    }
}
