//! Counts per point, for one board size.

use serde::{Deserialize, Serialize};

use super::add_each;
use crate::{
    board::{LaneWords, Point, Size},
    kernel::Kernel,
    record::Group,
};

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
    /// For each [`Layer`], a count per point in reading order.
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
        let counts = kernel.count_bits(blocks, layers.len() * size.words());
        for (&layer, counts) in layers.iter().zip(counts.chunks(size.words())) {
            for (row, sums) in self.layers[layer as usize].chunks_mut(size.cols()).enumerate() {
                let (word, shift) = size.row_place(row);
                sums.iter_mut()
                    .zip(&counts[word][shift..])
                    .for_each(|(sum, &count)| *sum += u64::from(count));
            }
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.boards += other.boards;
        self.layers.iter_mut().zip(&other.layers).for_each(|(sums, counts)| add_each(sums, counts));
    }
}
