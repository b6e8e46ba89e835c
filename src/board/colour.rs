use crate::names::named;

named! {
    /// The colour of a stone. Black moves first.
    pub enum Colour ("colour") {
        /// `x` or `1` in a grid.
        Black = "black",
        /// `o` or `2` in a grid.
        White = "white",
    }
}

impl Colour {
    /// The opposing colour.
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }

    /// Whose turn it is after `plies` alternating moves.
    pub(crate) const fn after(plies: usize) -> Self {
        if plies.is_multiple_of(2) { Self::Black } else { Self::White }
    }

    /// The name as it stands in a sentence: `Black` or `White`.
    pub const fn title(self) -> &'static str {
        match self {
            Self::Black => "Black",
            Self::White => "White",
        }
    }
}
