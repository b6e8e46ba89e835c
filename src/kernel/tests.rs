//! Each kernel's counts, runs and searches against a look at every cell. `rules` tests who has won.

use fastrand::Rng;

use super::{checksum::checksum, dispatch::Kernel, lanes::Lanes, task::Task};
use crate::board::{Board, Colour, Direction, LANES, LaneWords, Point, Size, ones};

struct Width;

impl Task for Width {
    type Output = usize;

    fn run<V: Lanes>(self) -> usize {
        V::WIDTH
    }
}

/// The other tests loop over `Kernel::available()`, so a kernel missing there, or one that falls back
/// to another's code, would go untested without a word.
#[test]
fn no_kernel_is_skipped_that_the_cpu_has() {
    let mut expected = Vec::new();
    #[cfg(target_arch = "x86_64")]
    {
        if is_x86_feature_detected!("avx512bw") {
            expected.push((Kernel::Avx512, 8));
        }
        if is_x86_feature_detected!("avx2") {
            expected.push((Kernel::Avx2, 4));
        }
    }
    if cfg!(target_arch = "aarch64") {
        expected.push((Kernel::Neon, 2));
    }
    expected.push((Kernel::Portable, 1));
    let found: Vec<_> = Kernel::available().map(|kernel| (kernel, kernel.run(Width))).collect();
    assert_eq!(found, expected);
    assert_eq!(Kernel::best(), expected[0].0);
    for kernel in Kernel::ALL {
        assert_eq!(kernel.check().is_ok(), expected.iter().any(|(available, _)| available == kernel));
    }
}

/// The blocks in each sample.
const BLOCKS: usize = 3;

/// Boards from empty to full, of one size for each shape that the kernels are compiled for.
fn samples() -> Vec<Vec<Board>> {
    /// How many points in a hundred are Black's, and how many White's.
    const SHARES: [(u8, u8); 5] = [(0, 0), (1, 1), (25, 25), (60, 5), (100, 0)];
    let mut random = Rng::with_seed(4);
    let mut samples = Vec::new();
    for size in ["15", "19", "20", "5", "7x9", "33x40"] {
        let size = size.parse().unwrap();
        let shares = SHARES.into_iter().cycle().take(BLOCKS * LANES);
        samples.push(shares.map(|(black, white)| random_board(size, black, white, &mut random)).collect());
    }
    samples
}

fn random_board(size: Size, black_share: u8, white_share: u8, random: &mut Rng) -> Board {
    let mut board = Board::new(size);
    for point in size.points() {
        let roll = random.u8(..100);
        if roll < black_share {
            board.place(point, Colour::Black).unwrap();
        } else if roll < black_share + white_share {
            board.place(point, Colour::White).unwrap();
        }
    }
    board
}

/// The boards, `each` to a block.
pub(super) fn blocks_of(boards: &[Board], each: usize) -> Vec<LaneWords> {
    let mut blocks = Vec::new();
    for boards in boards.chunks(each) {
        let mut block = vec![[0; LANES]; 2 * boards[0].size().words()];
        for (lane, board) in boards.iter().enumerate() {
            board.stones().copy_into(&mut block, lane);
        }
        blocks.extend(block);
    }
    blocks
}

fn stones(board: &Board) -> impl Iterator<Item = (Point, Colour)> {
    board.size().points().filter_map(|point| Some((point, board.get(point)?)))
}

pub(super) fn is_marked(marks: u8, board: usize) -> bool {
    marks >> (board % LANES) & 1 != 0
}

#[test]
fn impossible_counts_are_marked() {
    for boards in samples() {
        let size = boards[0].size();
        let blocks = blocks_of(&boards, LANES);
        for kernel in Kernel::available() {
            let marks = kernel.unbalanced(size, &blocks);
            assert_eq!(marks.len(), BLOCKS);
            for (number, board) in boards.iter().enumerate() {
                let count = |wanted| stones(board).filter(|&(_, colour)| colour == wanted).count() as u64;
                let black = count(Colour::Black);
                let white = count(Colour::White);
                assert_eq!(is_marked(marks[number / LANES], number), black != white && black != white + 1);
            }
        }
    }
}

#[test]
fn every_bit_of_every_column_is_counted() {
    let mut random = Rng::with_seed(5);
    for (rows, width) in [(0, 1), (7, 2), (600, 3)] {
        // One bit is always set, so that its counter would be the first to overflow.
        let table: Vec<LaneWords> =
            (0..rows * width).map(|_| std::array::from_fn(|_| random.u64(..) | 2)).collect();
        let mut expected = vec![[0; 64]; width];
        for (index, lanes) in table.iter().enumerate() {
            for bit in lanes.iter().flat_map(|&word| ones(word)) {
                expected[index % width][bit as usize] += 1;
            }
        }
        for kernel in Kernel::available() {
            assert_eq!(kernel.count_bits(&table, width), expected, "{kernel}");
        }
    }
}

/// The fives of one board, found by trying every stone in every direction.
struct PlainFives {
    firsts: Vec<u64>,
    stones: Vec<u64>,
    directions: [bool; 4],
}

impl PlainFives {
    fn of(board: &Board) -> Self {
        let size = board.size();
        let add = |bitboard: &mut [u64], point| {
            let (word, bit) = size.place(point);
            bitboard[word] |= bit;
        };
        let mut fives =
            Self { firsts: vec![0; size.words()], stones: vec![0; size.words()], directions: [false; 4] };
        for (first, colour) in stones(board) {
            for &direction in Direction::ALL {
                let points = [0, 1, 2, 3, 4].map(|steps| first.step(direction, steps));
                if points.iter().all(|&point| board.get(point) == Some(colour)) {
                    fives.directions[direction as usize] = true;
                    add(&mut fives.firsts, first);
                    for point in points {
                        add(&mut fives.stones, point);
                    }
                }
            }
        }
        fives
    }
}

/// One board's words, out of a bitboard for each block.
fn words_of(bitboards: &[LaneWords], size: Size, board: usize) -> Vec<u64> {
    let bitboard = &bitboards[board / LANES * size.words()..][..size.words()];
    bitboard.iter().map(|lanes| lanes[board % LANES]).collect()
}

#[test]
fn every_five_in_a_row_is_found_with_its_stones_and_its_direction() {
    for boards in samples() {
        let size = boards[0].size();
        let blocks = blocks_of(&boards, LANES);
        let found: Vec<_> = Kernel::available().map(|kernel| kernel.runs(size, &blocks)).collect();
        for (number, board) in boards.iter().enumerate() {
            let expected = PlainFives::of(board);
            let has_several = expected.firsts.iter().map(|word| word.count_ones()).sum::<u32>() > 1;
            let block = number / LANES;
            for runs in &found {
                assert_eq!(words_of(&runs.fives, size, number), expected.firsts, "{board:?}");
                assert_eq!(words_of(&runs.stones, size, number), expected.stones, "{board:?}");
                assert_eq!(runs.directions[block].map(|marks| is_marked(marks, number)), expected.directions);
                assert_eq!(is_marked(runs.several[block], number), has_several);
                assert_eq!(runs.fives.len(), BLOCKS * size.words());
                assert_eq!(runs.several.len(), BLOCKS);
            }
        }
    }
}

fn holds(board: &Board, position: &Board) -> bool {
    stones(position).all(|(point, colour)| board.get(point) == Some(colour))
}

#[test]
fn boards_that_hold_any_of_some_positions_are_found_and_their_checksum_taken() {
    for boards in samples() {
        let size = boards[0].size();
        let blocks = blocks_of(&boards, LANES);
        for wanted in boards.chunks(2) {
            let holds_any = |&number: &usize| wanted.iter().any(|position| holds(&boards[number], position));
            let expected: Vec<usize> = (0..boards.len()).filter(holds_any).collect();
            for kernel in Kernel::available() {
                let (found, sum) = kernel.supersets(size, &blocks, &blocks_of(wanted, 1));
                assert_eq!(found, expected, "{kernel}");
                assert_eq!(sum, checksum(bytemuck::cast_slice(&blocks)), "{kernel}");
            }
        }
    }
}
