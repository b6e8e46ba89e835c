//! Counts for each point, on boards of one size.

use serde::{Deserialize, Serialize};

use super::counts::add_each;
use crate::{
    board::{LaneWords, Point, Size},
    kernel::Kernel,
    record::Group,
};

/// How often each point was used. Each map is a list of rows from the top, with a count for each column.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Heatmap {
    /// The size of the boards.
    pub size: Size,
    /// Their rows.
    pub rows: usize,
    /// Their columns.
    pub cols: usize,
    /// How many boards have this size.
    pub boards: u64,
    /// Black's stones at the end.
    pub black: Vec<Vec<u64>>,
    /// White's stones at the end.
    pub white: Vec<Vec<u64>>,
    /// First moves.
    pub first: Vec<Vec<u64>>,
    /// The stones of winning lines.
    pub winning: Vec<Vec<u64>>,
}

#[derive(Clone, Copy)]
pub(super) enum Layer {
    Black,
    White,
    First,
    Winning,
}

#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Heat {
    pub boards: u64,
    /// For each [`Layer`], a count for each point in reading order.
    pub layers: [Vec<u64>; 4],
}

impl Heat {
    pub fn new(size: Size) -> Self {
        Self { boards: 0, layers: std::array::from_fn(|_| vec![0; size.area()]) }
    }

    #[inline]
    pub fn add_point(&mut self, layer: Layer, size: Size, point: Point) {
        if size.contains(point) {
            self.layers[layer as usize][size.cell(point)] += 1;
        }
    }

    pub fn add_boards(&mut self, kernel: Kernel, group: Group) {
        self.boards += group.len as u64;
        self.add_bitboards(kernel, &[Layer::Black, Layer::White], group.size, group.blocks);
    }

    /// Adds blocks that have a bitboard for each of `layers`.
    pub fn add_bitboards(&mut self, kernel: Kernel, layers: &[Layer], size: Size, blocks: &[LaneWords]) {
        let counts_by_word = kernel.count_bits(blocks, layers.len() * size.words());
        for (&layer, counts_by_word) in layers.iter().zip(counts_by_word.chunks(size.words())) {
            for (row, sums) in self.layers[layer as usize].chunks_mut(size.cols()).enumerate() {
                let (word, first_bit) = size.row_place(row);
                for (sum, &count) in sums.iter_mut().zip(&counts_by_word[word][first_bit..]) {
                    *sum += u64::from(count);
                }
            }
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.boards += other.boards;
        for (sums, counts) in self.layers.iter_mut().zip(&other.layers) {
            add_each(sums, counts);
        }
    }

    pub fn to_map(&self, size: Size) -> Heatmap {
        let rows_of =
            |layer: Layer| self.layers[layer as usize].chunks(size.cols()).map(<[u64]>::to_vec).collect();
        Heatmap {
            size,
            rows: size.rows(),
            cols: size.cols(),
            boards: self.boards,
            black: rows_of(Layer::Black),
            white: rows_of(Layer::White),
            first: rows_of(Layer::First),
            winning: rows_of(Layer::Winning),
        }
    }
}
