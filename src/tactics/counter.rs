//! The defender's own wins by fours. Only a four or a move that stops such a win can keep an attack alive.

use super::{Solution, fours::FourSearch};
use crate::board::Point;

/// The work for finding a counterattack. One that is overlooked only makes the search play its fours out.
const GLANCE: u64 = 22;

impl FourSearch {
    /// A plain win by fours of the defender, if they were to move. It replaces what the last search left.
    pub fn counterattack(&mut self) -> Option<Vec<Point>> {
        match self.with_sides_swapped(|search| search.glance(GLANCE)) {
            Solution::Win { line, .. } => Some(line),
            _ => None,
        }
    }

    /// Drops the `attacks` that are sure to lose to a counterattack. The defender must have no five.
    pub fn keep_those_in_time<T>(&mut self, attacks: &mut Vec<(Point, T)>) {
        if !attacks.is_empty()
            && let Some(line) = self.counterattack()
        {
            let in_time = self.with_sides_swapped(|search| search.replies_to(&line));
            attacks.retain(|(point, _)| in_time.contains(point));
        }
    }

    pub fn with_sides_swapped<T>(&mut self, job: impl FnOnce(&mut Self) -> T) -> T {
        self.attacker = self.attacker.other();
        let result = job(self);
        self.attacker = self.attacker.other();
        result
    }
}
