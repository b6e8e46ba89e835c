//! Where two collections of games differ.

use std::collections::{BTreeSet, VecDeque};

use foldhash::HashSet;
use serde::Serialize;

use super::{
    Novelty, TreeCounts, TreeSettings,
    counts::Sums,
    keys::{Keys, Line},
};
use crate::{
    board::{Colour, Point, Size},
    error::Result,
    results::{Results, Score, normal_below},
    rules::Move,
};

/// One collection against another. It serializes as the JSON of `fivescan explore --against`.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The size of the boards that were compared.
    pub size: Size,
    /// The games of the first collection that reach the root.
    pub games: u64,
    /// Those of the other.
    pub other_games: u64,
    /// The filter that the first collection passed, in words.
    pub filter: Option<String>,
    /// The records of both that reach the root on boards of other sizes, and were left out.
    pub on_other_sizes: u64,
    /// The clearest first.
    pub differences: Vec<Difference>,
    /// For each game of the first collection that has one, in their order.
    pub novelties: Vec<Novelty>,
}

/// A move that the two collections play or score differently, by a wide gap and by more than chance would give among
/// so many moves.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The position before it.
    pub position: String,
    /// The move.
    #[serde(rename = "move")]
    pub played: Move,
    /// Whether the shares differ: by ten points, or one is twice the other.
    pub in_share: bool,
    /// Whether the scores differ, by ten points.
    pub in_score: bool,
    /// In the first collection.
    pub own: MoveFigures,
    /// In the other.
    pub other: MoveFigures,
    /// The larger gap, in standard errors.
    #[serde(skip)]
    clarity: f64,
}

/// How a move did in one collection.
#[derive(Debug, Clone, Copy, Serialize)]
#[non_exhaustive]
pub struct MoveFigures {
    /// The games in which it was played.
    pub games: u64,
    /// Their share of the games that reach the position, from 0 to 1.
    pub share: f64,
    /// Their results.
    pub results: Results,
    /// The score of the side that played it.
    pub score: Option<Score>,
}

impl MoveFigures {
    fn of(sums: Option<&Sums>, reached: u64, mover: Colour) -> Self {
        let results = Results::from(sums.copied().unwrap_or_default().all);
        Self {
            games: results.games(),
            share: results.games() as f64 / reached as f64,
            results,
            score: results.score(mover),
        }
    }
}

/// A move from a position that both collections reach.
struct Candidate {
    difference: Difference,
    /// The gaps in share and in score, in standard errors, where there are enough games to tell.
    gaps: [Option<f64>; 2],
}

/// The gap between two means from 0 to 1, each with its number of games, in standard errors.
fn gap([(a, games_a), (b, games_b)]: [(f64, u64); 2]) -> Option<f64> {
    const FEWEST_TO_TELL: u64 = 5;
    let [n, m] = [games_a as f64, games_b as f64];
    let pooled = (a * n + b * m) / (n + m);
    let variance = pooled * (1.0 - pooled) * (1.0 / n + 1.0 / m);
    (games_a.min(games_b) >= FEWEST_TO_TELL && variance > 0.0).then(|| (a - b).abs() / variance.sqrt())
}

impl Candidate {
    fn of(position: &Line, played: Move, figures: [MoveFigures; 2], reached: [u64; 2]) -> Self {
        const WIDE: f64 = 0.1;
        let [own, other] = figures;
        let scores = own.score.zip(other.score).map(|(a, b)| [a.score, b.score]);
        let in_share = (own.share - other.share).abs() >= WIDE
            || own.share.max(other.share) >= 2.0 * own.share.min(other.share);
        let in_score = scores.is_some_and(|[a, b]| (a - b).abs() >= WIDE);
        let gaps = [
            gap([(own.share, reached[0]), (other.share, reached[1])]),
            scores.and_then(|[a, b]| gap([(a, own.results.with_result()), (b, other.results.with_result())])),
        ];
        Self {
            difference: Difference {
                position: position.text(),
                played,
                in_share,
                in_score,
                own,
                other,
                clarity: 0.0,
            },
            gaps,
        }
    }

    fn tests(&self) -> usize {
        self.gaps.iter().flatten().count()
    }

    fn is_wide(&self) -> bool {
        self.tests() > 0 && (self.difference.in_share || self.difference.in_score)
    }

    /// Of so many `tests`, any gives a false difference only one time in twenty (Bonferroni).
    fn beyond_chance(self, tests: usize) -> Option<Difference> {
        let clear = |gap: Option<f64>, is_wide: bool| {
            gap.filter(|&gap| is_wide && 2.0 * normal_below(-gap, 1.0) < 0.05 / tests as f64)
        };
        let share = clear(self.gaps[0], self.difference.in_share);
        let score = clear(self.gaps[1], self.difference.in_score);
        let clarity = share.into_iter().chain(score).reduce(f64::max)?;
        Some(Difference { in_share: share.is_some(), in_score: score.is_some(), clarity, ..self.difference })
    }
}

impl Comparison {
    /// It has no novelties yet.
    pub(crate) fn of(counts: [&TreeCounts; 2], settings: &TreeSettings, size: Size) -> Result<Self> {
        let keys = Keys::new(size);
        let root = keys.line(&settings.root)?;
        let reaching = |line: &Line| counts.map(|counts| counts.at(line).all.games());
        let [games, other_games] = reaching(&root);
        let (mut open, mut seen) = (VecDeque::from([root]), HashSet::default());
        let (mut candidates, mut tests) = (Vec::new(), 0);
        while let Some(line) = open.pop_front() {
            let reached = reaching(&line);
            if reached.contains(&0) || line.stones.len() == *settings.stones().end() {
                continue;
            }
            let moves = counts.map(|counts| counts.by_move(&line));
            for standard in moves.iter().flat_map(|moves| moves.keys().copied()).collect::<BTreeSet<Point>>()
            {
                let figures =
                    [0, 1].map(|n| MoveFigures::of(moves[n].get(&standard), reached[n], line.to_move()));
                if figures[0].games + figures[1].games >= settings.min_games {
                    let after = keys.after(&line, standard);
                    let candidate = Candidate::of(&line, after.stones[line.stones.len()], figures, reached);
                    tests += candidate.tests();
                    candidates.extend(candidate.is_wide().then_some(candidate));
                    open.extend(seen.insert(after.key()).then_some(after));
                }
            }
        }
        let mut differences: Vec<_> =
            candidates.into_iter().filter_map(|candidate| candidate.beyond_chance(tests)).collect();
        differences.sort_by(|a, b| {
            b.clarity
                .total_cmp(&a.clarity)
                .then_with(|| (&a.position, a.played).cmp(&(&b.position, b.played)))
        });
        let on_all_sizes: u64 =
            counts.iter().flat_map(|counts| counts.games_by_size(settings).into_values()).sum();
        let on_other_sizes = on_all_sizes - games - other_games;
        Ok(Self {
            size,
            games,
            other_games,
            on_other_sizes,
            filter: None,
            differences,
            novelties: Vec::new(),
        })
    }
}
