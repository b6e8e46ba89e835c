//! Counts for each point, on boards of one size.

use serde::{Deserialize, Serialize};

use super::point_counts::{Cells, PointCounts};
use crate::{
    board::{LaneWords, Point, Size},
    kernel::Kernel,
    record::Group,
};

/// How often each point was used.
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
    pub black: PointCounts,
    /// White's stones at the end.
    pub white: PointCounts,
    /// First moves.
    pub first: PointCounts,
    /// The stones of winning lines.
    pub winning: PointCounts,
}

#[derive(Clone, Copy)]
pub(super) enum Layer {
    Black,
    White,
    First,
    Winning,
}

#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub(super) struct Heat {
    pub boards: u64,
    /// For each [`Layer`].
    pub layers: [Cells; 4],
}

impl Heat {
    #[inline]
    pub fn add_point(&mut self, layer: Layer, size: Size, point: Point, count: u64) {
        if size.contains(point) {
            self.layers[layer as usize].add(size, size.cell(point), count);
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
            for row in 0..size.rows() {
                let (word, first_bit) = size.row_place(row);
                for (col, &count) in counts_by_word[word][first_bit..][..size.cols()].iter().enumerate() {
                    self.layers[layer as usize].add(size, row * size.cols() + col, count.into());
                }
            }
        }
    }

    pub fn merge(&mut self, size: Size, other: &Self) {
        self.boards += other.boards;
        for (sums, counts) in self.layers.iter_mut().zip(&other.layers) {
            counts.for_each(|cell, count| sums.add(size, cell, count));
        }
    }

    pub fn to_map(&self, size: Size) -> Heatmap {
        let counts_of = |layer: Layer| PointCounts { size, cells: self.layers[layer as usize].clone() };
        Heatmap {
            size,
            rows: size.rows(),
            cols: size.cols(),
            boards: self.boards,
            black: counts_of(Layer::Black),
            white: counts_of(Layer::White),
            first: counts_of(Layer::First),
            winning: counts_of(Layer::Winning),
        }
    }
}
