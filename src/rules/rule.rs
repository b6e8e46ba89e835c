use crate::{board::Colour, kernel::Winning, names::named};

named! {
    /// What wins a game. The edge of the board never counts as an opposing stone.
    #[non_exhaustive]
    pub enum Rule ("rule") {
        /// Five or more in a row win.
        Freestyle = "freestyle",
        /// Exactly five win; an overline is legal and wins nothing.
        Standard = "standard",
        /// Black needs exactly five and loses by a foul; White wins with five or more.
        Renju = "renju",
        /// Exactly five win, unless opposing stones stand at both ends.
        Caro = "caro",
        /// As `Caro`, and any overline wins.
        Caro6 = "caro6",
    }
}

impl Rule {
    /// Which runs win, in the terms that the kernels take.
    pub(crate) const fn winning(self) -> Winning {
        match self {
            Self::Freestyle => Winning { overline_wins: [true, true], wins_when_shut_in: true },
            Self::Standard => Winning { overline_wins: [false, false], wins_when_shut_in: true },
            Self::Renju => Winning { overline_wins: [false, true], wins_when_shut_in: true },
            Self::Caro => Winning { overline_wins: [false, false], wins_when_shut_in: false },
            Self::Caro6 => Winning { overline_wins: [true, true], wins_when_shut_in: false },
        }
    }

    /// Whether a run of `length` wins; `shut_in` says that opposing stones stand at both its ends.
    #[inline]
    pub(crate) const fn wins(self, colour: Colour, length: u32, shut_in: bool) -> bool {
        match length {
            ..5 => false,
            5 => !shut_in || self.winning().wins_when_shut_in,
            _ => self.winning().overline_wins[colour as usize],
        }
    }

    /// Whether `colour` has forbidden points. Only Black has, and only under renju.
    #[inline]
    pub const fn restricts(self, colour: Colour) -> bool {
        matches!((self, colour), (Self::Renju, Colour::Black))
    }

    /// The rule with this number in the Gomocup protocol.
    pub(crate) const fn from_gomocup(number: u32) -> Option<Self> {
        Some(match number {
            0 => Self::Freestyle,
            1 => Self::Standard,
            4 => Self::Renju,
            8 => Self::Caro6,
            9 => Self::Caro,
            _ => return None,
        })
    }
}
