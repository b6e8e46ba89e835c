//! Each kernel's counts, runs and searches against a look at every cell. `rules` tests who has won.

use fastrand::Rng;

use super::{Kernel, Lanes, Task, checksum};
use crate::board::{Board, Colour, Direction, LANES, LaneWords, Point, Size, Stones};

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
    Kernel::ALL
        .iter()
        .for_each(|kernel| assert_eq!(kernel.check().is_ok(), found.iter().any(|pair| pair.0 == *kernel)));
}

/// Boards from empty to full, of one size for each shape that the kernels are compiled for.
fn samples() -> impl Iterator<Item = Vec<Board>> {
    let mut random = Rng::with_seed(4);
    ["15", "19", "20", "5", "7x9", "33x40"].into_iter().map(move |size| {
        let size: Size = size.parse().unwrap();
        let board = |number: usize| {
            let (mut board, [black, white]) =
                (Board::new(size), [[0, 0], [1, 1], [25, 25], [60, 5], [100, 0]][number % 5]);
            for (point, roll) in size.points().map(|point| (point, random.u8(..100))) {
                if roll < black + white {
                    board.place(point, Colour::after(usize::from(roll >= black))).unwrap();
                }
            }
            board
        };
        (0..3 * LANES).map(board).collect()
    })
}

/// The boards, `each` to a block.
fn blocks(boards: &[Board], each: usize) -> Vec<LaneWords> {
    let block = |boards: &[Board]| {
        let mut block = vec![[0; LANES]; 2 * boards[0].size().words()];
        (0..).zip(boards).for_each(|(lane, board)| board.stones().copy_into(&mut block, lane));
        block
    };
    boards.chunks(each).flat_map(block).collect()
}

fn stones(board: &Board) -> impl Iterator<Item = (Point, Colour)> {
    board.size().points().filter_map(|point| Some((point, board.get(point)?)))
}

fn is_marked(marks: u8, board: usize) -> bool {
    marks >> (board % LANES) & 1 != 0
}

#[test]
fn stones_are_counted_and_impossible_counts_marked() {
    for boards in samples() {
        let (size, blocks) = (boards[0].size(), blocks(&boards, LANES));
        for kernel in Kernel::available() {
            let (counts, marks) = (kernel.count_stones(size, &blocks), kernel.unbalanced(size, &blocks));
            assert_eq!((counts.len(), marks.len()), (3, 3));
            for (number, board) in boards.iter().enumerate() {
                let count = |colour| stones(board).filter(|stone| stone.1 == colour).count() as u64;
                let (black, white) = (count(Colour::Black), count(Colour::White));
                assert_eq!(counts[number / LANES].map(|lanes| lanes[number % LANES]), [black, white]);
                assert_eq!(is_marked(marks[number / LANES], number), black != white && black != white + 1);
            }
        }
    }
}

#[test]
fn every_bit_of_every_column_is_counted_and_the_bare_read_misses_no_word() {
    let mut random = Rng::with_seed(5);
    for (rows, width) in [(0, 1), (7, 2), (600, 3)] {
        // One bit is always set, so that its counter would be the first to overflow.
        let octets: Vec<LaneWords> =
            (0..rows * width).map(|_| [(); LANES].map(|()| random.u64(..) | 2)).collect();
        let count = |column: usize| {
            let words = || octets.iter().skip(column).step_by(width).flatten();
            std::array::from_fn(|bit| words().filter(|&word| word >> bit & 1 != 0).count() as u32)
        };
        let expected: Vec<[u32; 64]> = (0..width).map(count).collect();
        for kernel in Kernel::available() {
            assert_eq!(kernel.count_bits(&octets, width), expected, "{kernel}");
            assert_eq!(kernel.bare_read(&octets), octets.iter().flatten().fold(0, |all, word| all ^ word));
        }
    }
}

#[test]
fn every_five_in_a_row_is_found_with_its_stones_and_its_direction() {
    for boards in samples() {
        let (size, blocks) = (boards[0].size(), blocks(&boards, LANES));
        let found: Vec<_> = Kernel::available().map(|kernel| kernel.runs(size, &blocks)).collect();
        for (number, board) in boards.iter().enumerate() {
            let (mut firsts, mut all, mut directions) =
                (vec![0; size.words()], vec![0; size.words()], [false; 4]);
            let add = |words: &mut [u64], point| words[size.place(point).0] |= size.place(point).1;
            for ((first, colour), &way) in
                stones(board).flat_map(|stone| Direction::ALL.iter().map(move |way| (stone, way)))
            {
                if (0..5).all(|steps| board.get(first.step(way, steps)) == Some(colour)) {
                    add(&mut firsts, first);
                    (0..5).for_each(|steps| add(&mut all, first.step(way, steps)));
                    directions[way as usize] = true;
                }
            }
            let (block, is_several) =
                (number / LANES, firsts.iter().map(|word| word.count_ones()).sum::<u32>() > 1);
            let words = |octets: &[LaneWords]| {
                Vec::from_iter(
                    octets.chunks(size.words()).nth(block).unwrap().iter().map(|octet| octet[number % LANES]),
                )
            };
            for runs in &found {
                assert_eq!((&words(&runs.fives), &words(&runs.stones)), (&firsts, &all), "{board:?}");
                assert_eq!(runs.directions[block].map(|marks| is_marked(marks, number)), directions);
                assert_eq!(is_marked(runs.several[block], number), is_several);
                assert_eq!((runs.fives.len(), runs.several.len()), (3 * size.words(), 3));
            }
        }
    }
}

#[test]
fn boards_that_hold_any_of_some_positions_are_found_and_their_checksum_taken() {
    for boards in samples() {
        let (size, blocks_of_boards) = (boards[0].size(), blocks(&boards, LANES));
        for wanted in boards.chunks(2) {
            let holds = |&number: &usize| {
                let board = Stones::in_blocks(size, &blocks_of_boards, number);
                wanted.iter().any(|wanted| stones(wanted).all(|(point, colour)| board.has(point, colour)))
            };
            let expected = (
                (0..boards.len()).filter(holds).collect(),
                checksum(bytemuck::cast_slice(&blocks_of_boards)),
            );
            for kernel in Kernel::available() {
                assert_eq!(
                    kernel.supersets(size, &blocks_of_boards, &blocks(wanted, 1)),
                    expected,
                    "{kernel}"
                );
            }
        }
    }
}
