//! What an opening protocol demands of the first moves. Swaps and offered moves are in no list of moves, so only
//! where the stones lie can be checked.

use super::{Move, split_setup};
use crate::{
    board::{Point, Size},
    names::named,
};

named! {
    /// A protocol for the first moves of a game.
    #[non_exhaustive]
    pub enum OpeningRule ("opening rule") {
        /// The centre, then within the central 3×3, then within the 5×5.
        Rif = "rif",
        /// As `Rif`.
        Yamaguchi = "yamaguchi",
        /// As `Rif`.
        Soosyrv = "soosyrv",
        /// As `Rif`, and the fourth move within the 7×7.
        Taraguchi = "taraguchi",
        /// The centre, and the third move outside the central 5×5.
        Pro = "pro",
        /// The centre, and the third move outside the central 7×7.
        LongPro = "long-pro",
        /// Any moves.
        Swap = "swap",
        /// Any moves.
        Swap2 = "swap2",
    }
}

/// Where a move must be. A number is the side of a central square.
#[derive(Debug, Clone, Copy)]
enum Zone {
    Anywhere,
    Centre,
    Within(u8),
    Outside(u8),
}

impl OpeningRule {
    fn zones(self) -> &'static [Zone] {
        use Zone::{Anywhere, Centre, Outside, Within};
        match self {
            Self::Rif | Self::Yamaguchi | Self::Soosyrv => &[Centre, Within(3), Within(5)],
            Self::Taraguchi => &[Centre, Within(3), Within(5), Within(7)],
            Self::Pro => &[Centre, Anywhere, Outside(5)],
            Self::LongPro => &[Centre, Anywhere, Outside(7)],
            Self::Swap | Self::Swap2 => &[],
        }
    }

    /// The index of the first move that breaks the rule. A game from set-up stones has no opening to check.
    pub(crate) fn first_breach(self, size: Size, moves: &[Move]) -> Option<usize> {
        let (setup, played) = split_setup(moves);
        let first = played.first().filter(|_| setup.is_empty())?.target();
        played.iter().zip(self.zones()).position(|(stone, zone)| !zone.allows(stone.point(), first, size))
    }

    /// What the rule asks of the move with this index, such as `at the centre`.
    pub(crate) fn demand(self, index: usize) -> String {
        match self.zones()[index] {
            Zone::Anywhere => "anywhere".into(),
            Zone::Centre => "at the centre".into(),
            Zone::Within(side) => format!("within the central {side}×{side}"),
            Zone::Outside(side) => format!("outside the central {side}×{side}"),
        }
    }
}

impl Zone {
    /// A side of even length has two middle points. Either is the centre, and squares lie around the `first` move.
    fn allows(self, point: Option<Point>, first: Point, size: Size) -> bool {
        let Some(point) = point else { return matches!(self, Self::Anywhere) };
        let distance = point.col.abs_diff(first.col).max(point.rank.abs_diff(first.rank));
        let is_middle = |place: usize, length: usize| (2 * place + 1).abs_diff(length) <= 1;
        match self {
            Self::Anywhere => true,
            Self::Centre => size
                .row_col(point)
                .is_some_and(|(row, col)| is_middle(row, size.rows()) && is_middle(col, size.cols())),
            Self::Within(side) => distance <= side / 2,
            Self::Outside(side) => distance > side / 2,
        }
    }
}
