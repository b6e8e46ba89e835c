//! How a game began and ended, as far as its file says.

use crate::{names::named, rules::By};

named! {
    /// How a file says that its game ended. What the board says is the [`Verdict`](crate::Verdict).
    #[non_exhaustive]
    pub enum Termination ("termination") {
        /// Somebody made five.
        Five = "five",
        /// The board was full.
        Full = "full",
        /// Black played a forbidden point.
        Foul = "foul",
        /// A move was on a taken point or off the board.
        Illegal = "illegal",
        /// The loser gave up.
        Resign = "resign",
        /// The loser ran out of time.
        Time = "time",
        /// The loser's program failed.
        Crash = "crash",
        /// A referee or a manager decided it.
        Adjudication = "adjudication",
        /// In a way that the file names, and that is none of these.
        Other = "other",
    }
}

impl By {
    /// What a file would call this ending.
    pub(crate) fn termination(self) -> Termination {
        match self {
            Self::Five => Termination::Five,
            Self::Full => Termination::Full,
            Self::Illegal => Termination::Illegal,
            Self::Overline | Self::DoubleFour | Self::DoubleThree => Termination::Foul,
        }
    }
}

/// An entry of the record file's `facts` column. Zero means that nothing is stated.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Facts {
    /// A [`Termination`], counted from 1.
    termination: u8,
    /// Bit 0 marks a training sample.
    kind: u8,
    /// How many of the first moves came from an opening book.
    pub book_plies: u16,
}

impl Facts {
    /// One that only a later release knows is `Other`.
    #[inline]
    pub fn termination(self) -> Option<Termination> {
        let index = usize::from(self.termination).checked_sub(1)?;
        Some(Termination::ALL.get(index).copied().unwrap_or(Termination::Other))
    }

    pub fn set_termination(&mut self, termination: Option<Termination>) {
        self.termination = termination.map_or(0, |termination| termination as u8 + 1);
    }

    #[inline]
    pub fn is_sample(self) -> bool {
        self.kind & 1 != 0
    }

    pub fn set_sample(&mut self) {
        self.kind |= 1;
    }
}
