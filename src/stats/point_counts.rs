//! A count for each point of a board, in memory that follows how many points have one.

use serde::{Deserialize, Serialize, Serializer};

use crate::board::Size;

/// A count for each point of a board. It serializes as its [rows](Self::rows).
#[derive(Debug, Clone)]
pub struct PointCounts {
    pub(super) size: Size,
    pub(super) cells: Cells,
}

impl PointCounts {
    /// The rows from the top, each with a count for each column.
    pub fn rows(&self) -> Vec<Vec<u64>> {
        let mut all = vec![0; self.size.area()];
        self.cells.for_each(|cell, count| all[cell] = count);
        all.chunks(self.size.cols()).map(<[u64]>::to_vec).collect()
    }
}

impl Serialize for PointCounts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.rows().serialize(serializer)
    }
}

/// By a point's place in reading order.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum Cells {
    /// Those that are not zero, in order.
    Few(Vec<(u16, u64)>),
    All(Vec<u64>),
}

impl Default for Cells {
    fn default() -> Self {
        Self::Few(Vec::new())
    }
}

impl Cells {
    #[inline]
    pub fn add(&mut self, size: Size, cell: usize, count: u64) {
        match self {
            Self::All(all) => all[cell] += count,
            Self::Few(_) if count == 0 => {}
            Self::Few(_) => self.add_to_few(size, cell, count),
        }
    }

    #[cold]
    fn add_to_few(&mut self, size: Size, cell: usize, count: u64) {
        let Self::Few(few) = self else { return };
        match few.binary_search_by_key(&cell, |&(cell, _)| cell.into()) {
            Ok(place) => few[place].1 += count,
            Err(place) => few.insert(place, (cell as u16, count)),
        }
        if 16 * few.len() > size.area() {
            let mut all = vec![0; size.area()];
            self.for_each(|cell, count| all[cell] = count);
            *self = Self::All(all);
        }
    }

    /// It may leave out the zeros.
    pub fn for_each(&self, mut visit: impl FnMut(usize, u64)) {
        match self {
            Self::Few(few) => few.iter().for_each(|&(cell, count)| visit(cell.into(), count)),
            Self::All(all) => all.iter().enumerate().for_each(|(cell, &count)| visit(cell, count)),
        }
    }

    /// Whether they could have been counted on so many `boards`.
    pub fn fit(&self, size: Size, boards: u64) -> bool {
        let mut fit = match self {
            Self::Few(few) => few.is_sorted_by(|a, b| a.0 < b.0),
            Self::All(all) => all.len() == size.area(),
        };
        self.for_each(|cell, count| fit &= cell < size.area() && count <= boards);
        fit
    }
}
