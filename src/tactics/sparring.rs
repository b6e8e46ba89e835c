//! A move for the solver's own side, so that a person can play a position out against it.

use std::cmp::Reverse;

use super::{Solver, forced::Outlook};
use crate::{
    board::{Board, Colour, Point},
    game::Game,
};

impl Solver {
    /// A move for the side to move: the first of a forced win, the defence that holds out longest in a lost position,
    /// or else the most active move that is not shown to lose. It is `None` if the game is over or no move is legal.
    ///
    /// It is exact in tactics as far as its budget goes, and has no strategy.
    ///
    /// ```
    /// use fivescan::{Game, Rule, Size, Solver};
    ///
    /// let game = Game::parse("h8 g8 i8 a1 j8 a3 k8", Size::STANDARD, Rule::Standard)?;
    /// assert_eq!(Solver::new().reply(&game), Some("l8".parse()?));
    /// # Ok::<(), fivescan::Error>(())
    /// ```
    pub fn reply(&mut self, game: &Game) -> Option<Point> {
        /// Each candidate gets this share of the budget.
        const SHARE: u64 = 100;
        if game.is_over() {
            return None;
        }
        if let Outlook::Won(line) | Outlook::Lost(line) = self.outlook(game, Self::DEFAULT_MOVE_BUDGET)
            && let Some(&first) = line.first()
        {
            return Some(first);
        }
        let (board, mover) = (game.board(), game.to_move());
        let mut points: Vec<Point> =
            game.size().points().filter(|&point| board.get(point).is_none()).collect();
        points.sort_by_cached_key(|&point| {
            Reverse(3 * promise(board, point, mover) + 2 * promise(board, point, mover.other()))
        });
        let mut legal = points.into_iter().filter_map(|point| {
            let mut after = game.clone();
            (after.play(point).ok()?.outcome != mover.other().into()).then_some((point, after))
        });
        let most_active = legal.clone().next()?.0;
        let given = self.budget;
        self.budget = Some(given.unwrap_or(Self::DEFAULT_MOVE_BUDGET) / SHARE);
        let holding =
            legal.find(|(_, after)| after.is_over() || !matches!(self.outlook(after, 0), Outlook::Won(_)));
        self.budget = given;
        Some(holding.map_or(most_active, |(point, _)| point))
    }
}

/// What the rows of five through `point` are worth to `colour`. One that the other side has a stone in is worth
/// nothing, and each own stone makes one worth four times as much.
fn promise(board: &Board, point: Point, colour: Colour) -> u32 {
    let size = board.size();
    let Some((row, col)) = size.row_col(point) else { return 0 };
    let worth = |(down, right): (isize, isize), start: isize| {
        (start..start + 5).try_fold(1, |worth, step| {
            let point =
                size.point(row.checked_add_signed(step * down)?, col.checked_add_signed(step * right)?)?;
            board.get(point).map_or(Some(worth), |stone| (stone == colour).then_some(4 * worth))
        })
    };
    let directions = [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter();
    directions.flat_map(|direction| (-4..=0).filter_map(move |start| worth(direction, start))).sum()
}
