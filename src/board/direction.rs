use crate::names::named;

named! {
    /// The way a run goes from its first stone. Ties between runs are settled in this order.
    pub enum Direction ("direction") {
        /// Left to right.
        Across = "across",
        /// Toward the bottom right.
        DownRight = "down-right",
        /// Toward the top right.
        UpRight = "up-right",
        /// Top to bottom.
        Down = "down",
    }
}

impl Direction {
    /// One step, in rows down and columns right.
    pub(crate) const fn step(self) -> (i32, i32) {
        match self {
            Self::Across => (0, 1),
            Self::DownRight => (1, 1),
            Self::UpRight => (-1, 1),
            Self::Down => (1, 0),
        }
    }
}
