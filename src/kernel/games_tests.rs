//! Each kernel's work on moves against a look at every byte and every cell. `tests/library` has the verdicts.

use fastrand::Rng;

use super::{
    Kernel, Span,
    byte_lanes::NONE,
    lanes::Lanes,
    task::Task,
    tests::{blocks_of, is_marked},
    windows::{Abreast, is_wide},
};
use crate::board::{Board, Colour, Direction, LANES, Point, Size};

struct ByteOperations([u8; 64], [u8; 64]);

impl Task for ByteOperations {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Self(a, b) = self;
        let (x, y) = (V::read(&a), V::read(&b));
        let table: [u8; 16] = b[..16].try_into().unwrap();
        let places = [b[0] % 4, NONE, b[1] % 4, 0];
        let cases: [(V, &dyn Fn(usize) -> u8); 7] = [
            (V::repeat(places), &|at| places[at % 4]),
            (x.add_bytes(y), &|at| a[at].wrapping_add(b[at])),
            (x.sub_bytes(y), &|at| a[at].wrapping_sub(b[at])),
            (x.saturating_add_bytes(y), &|at| a[at].saturating_add(b[at])),
            (x.equal_bytes(y), &|at| if a[at] == b[at] { 255 } else { 0 }),
            (x.look_up(table), &|at| if a[at] < 128 { table[usize::from(a[at] % 16)] } else { 0 }),
            (x.pick(places), &|at| if at % 4 == 1 { 0 } else { a[at / 4 * 4 + usize::from(places[at % 4])] }),
        ];
        for (number, (found, expected)) in cases.into_iter().enumerate() {
            let mut bytes = vec![0; V::BYTES];
            found.write(&mut bytes);
            assert_eq!(bytes, (0..V::BYTES).map(expected).collect::<Vec<_>>(), "operation {number}");
        }
        let bits =
            |is_set: fn(u8) -> bool| (0..V::BYTES).map(|at| u64::from(is_set(a[at])) << at).sum::<u64>();
        assert_eq!([x.top_bits(), x.nonzero_bytes()], [bits(|byte| byte >= 128), bits(|byte| byte != 0)]);
    }
}

#[test]
fn every_operation_on_bytes_does_what_it_says() {
    let mut random = Rng::with_seed(1);
    let mut bytes =
        || std::array::from_fn(|_| [0, 127, 128, 255, random.u8(..), random.u8(..)][random.usize(..6)]);
    for _ in 0..500 {
        Kernel::available().for_each(|kernel| kernel.run(ByteOperations(bytes(), bytes())));
    }
}

fn bits_of(colour: Colour, point: Point) -> u16 {
    u16::from_le_bytes([point.col | (colour as u8) << 7, point.rank])
}

fn in_turn(points: &[Point]) -> Vec<u16> {
    points.iter().enumerate().map(|(ply, &point)| bits_of(Colour::after(ply), point)).collect()
}

/// Different points, close to the edges, so that on a small board a stone is often near another across them.
fn points_along_edges(size: Size, random: &mut Rng) -> Vec<Point> {
    let is_near_edge = |at: usize, length: usize| at < 5 || at + 5 >= length;
    let in_corner = |point: &Point| {
        is_near_edge(size.row(*point), size.rows()) && is_near_edge(point.col.into(), size.cols())
    };
    let mut points: Vec<_> = size.points().filter(in_corner).collect();
    random.shuffle(&mut points);
    points
}

const SIZES: [&str; 9] = ["15", "16", "17", "20", "5", "1x16", "16x3", "9x40", "63"];

/// The own and the blocked bits of each move of a game, in each direction.
struct AllWindows<'a, const WIDE: bool> {
    size: Size,
    moves: &'a [u16],
    start: usize,
}

impl<const WIDE: bool> Task for AllWindows<'_, WIDE> {
    type Output = Vec<[[u8; 4]; 2]>;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Self::Output {
        let plies = self.moves.len() - self.start;
        let mut abreast = Abreast::<V, WIDE>::new(self.size, plies.div_ceil(2));
        // The game is in the last lane, beside others that begin at other moves.
        let starts = (0..V::BYTES / 4).rev().map(|lanes_after| (self.start + lanes_after % 3) as u32);
        abreast.fill(self.moves, starts.map(|start| Span { start, end: start }), plies.div_ceil(2));
        let mut all = vec![[[0; 4]; 2]; plies];
        for (ply, slot) in all.iter_mut().enumerate() {
            let windows = abreast.around(ply / 2, Colour::after(ply));
            for (bits, four) in [windows.own.without(windows.blocked), windows.blocked].into_iter().zip(slot)
            {
                let mut fours = vec![[0; 4]; V::BYTES / 4];
                bits.write(fours.as_flattened_mut());
                *four = fours[fours.len() - 1];
            }
        }
        all
    }
}

#[test]
fn the_windows_of_both_sides_hold_the_stones_and_the_edges_around_each_move() {
    let mut random = Rng::with_seed(2);
    for size in SIZES.repeat(8).into_iter().map(|size| size.parse::<Size>().unwrap()) {
        let points = points_along_edges(size, &mut random);
        let mut board = Board::new(size);
        let mut expected = Vec::new();
        for (ply, &point) in points.iter().enumerate() {
            let colour = Colour::after(ply);
            let mut windows = [[0; 4]; 2];
            for &direction in Direction::ALL {
                for (bit, steps) in [-1, -2, -3, -4, 1, 2, 3, 4].into_iter().enumerate() {
                    let near =
                        point.step(direction, if direction == Direction::Down { -steps } else { steps });
                    let is_blocked = !size.contains(near) || board.get(near) == Some(colour.other());
                    windows[0][direction as usize] |= u8::from(board.get(near) == Some(colour)) << bit;
                    windows[1][direction as usize] |= u8::from(is_blocked) << bit;
                }
            }
            expected.push(windows);
            board.place(point, colour).unwrap();
        }
        let start = random.usize(..4);
        let moves = &[vec![0x0101; start], in_turn(&points)].concat();
        for kernel in Kernel::available() {
            let found = if is_wide(size) {
                kernel.run(AllWindows::<true> { size, moves, start })
            } else {
                kernel.run(AllWindows::<false> { size, moves, start })
            };
            assert_eq!(found, expected, "{kernel}, {size}");
        }
    }
}

fn side_by_side(games: &[Vec<u16>]) -> (Vec<u16>, Vec<Span>) {
    let mut end = 0;
    let span_of = |game: &Vec<u16>| {
        end += game.len() as u32;
        Span { start: end - game.len() as u32, end }
    };
    (games.concat(), games.iter().map(span_of).collect())
}

#[test]
fn one_wrong_colour_or_set_up_stone_at_any_ply_puts_a_game_out_of_turn() {
    let mut random = Rng::with_seed(3);
    let points: Vec<_> = Size::STANDARD.points().collect();
    let mut games: Vec<_> = (0..=200).chain([3]).map(|plies| in_turn(&points[..plies])).collect();
    let mut expected = vec![true; games.len()];
    for (game, is_in_turn) in games.iter_mut().zip(&mut expected).skip(1).step_by(3) {
        let ply = if random.bool() { game.len() - 1 } else { random.usize(..game.len()) };
        game[ply] ^= if random.bool() { 0x80 } else { 0x8000 };
        *is_in_turn = false;
    }
    let (moves, spans) = side_by_side(&games);
    for kernel in Kernel::available() {
        assert_eq!(kernel.are_in_turn(&moves, &spans), expected, "{kernel}");
    }
}

fn has_five(board: &Board) -> bool {
    let starts_five = |first: Point, direction| {
        board.get(first).is_some()
            && (1..5).all(|steps| board.get(first.step(direction, steps)) == board.get(first))
    };
    board.size().points().any(|first| Direction::ALL.iter().any(|&direction| starts_five(first, direction)))
}

#[test]
fn a_game_needs_a_replay_just_if_a_move_placed_no_stone_or_a_five_came_before_the_last() {
    let mut random = Rng::with_seed(4);
    for size in ["15", "19", "20", "7x9", "33x40"].map(|size| size.parse::<Size>().unwrap()) {
        let (mut games, mut boards, mut expected) = (Vec::new(), Vec::new(), Vec::new());
        for _ in 0..300 {
            let mut points = points_along_edges(size, &mut random);
            points.truncate(random.usize(1..=points.len()));
            let mut board = Board::new(size);
            let mut had_five = false;
            for (ply, &point) in points.iter().enumerate() {
                had_five = ply + 1 == points.len() && has_five(&board);
                board.place(point, Colour::after(ply)).unwrap();
            }
            let mut game = in_turn(&points);
            let has_pass = random.u8(..5) == 0;
            if has_pass {
                game.insert(random.usize(..=game.len()), 0x7f7f);
            }
            expected.push(has_pass || had_five);
            games.push(game);
            boards.push(board);
        }
        let (moves, spans) = side_by_side(&games);
        for kernel in Kernel::available() {
            let marks = kernel.in_need_of_replay(size, &blocks_of(&boards, LANES), &moves, &spans);
            let found: Vec<_> = (0..games.len()).map(|game| is_marked(marks[game / LANES], game)).collect();
            assert_eq!(found, expected, "{kernel}, {size}");
        }
    }
}
