//! What can be asked about one position of a record.

use crate::{
    board::Point,
    game::Game,
    record::Record,
    row::{Cell, Cells, Row, items},
    rules::By,
    tactics::{FoundPuzzles, MoveVerdict, Proof, Puzzles, Review, Solution, Solver},
};

/// What [`Solver::analyze`] searches for. The forbidden and the winning points are always given.
#[derive(Debug, Default, Clone)]
pub struct Questions {
    /// Look at the position after this many moves, and not at the last.
    pub ply: Option<usize>,
    /// The shortest VCF, a win by consecutive fours.
    pub vcf: bool,
    /// A VCT, a win by consecutive threats.
    pub vct: bool,
    /// A [forced win](Solver::forced_win), which a defender's four only puts off.
    pub forced: bool,
    /// Whether this move wins, holds or loses.
    pub tried: Option<Point>,
    /// The VCT with its proof.
    pub proof: bool,
    /// The wins that were let go up to there, as [`Solver::review`] finds them.
    pub missed: bool,
    /// The puzzles that the game makes up to there.
    pub puzzles: Option<Puzzles>,
}

impl Questions {
    /// Whether one record may take seconds.
    pub(crate) fn are_slow(&self) -> bool {
        self.vct || self.forced || self.tried.is_some() || self.proof || self.missed || self.puzzles.is_some()
    }
}

/// The answers to [`Questions`]; `None` where that was not asked.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Analysis {
    /// The game up to the position.
    pub game: Game,
    /// The points that are forbidden to Black, each with its foul.
    pub forbidden: Vec<(Point, By)>,
    /// The points on which the side to move wins at once.
    pub wins: Vec<Point>,
    /// The win by fours.
    pub vcf: Option<Solution>,
    /// The win by threats.
    pub vct: Option<Solution>,
    /// Its proof, if it is a win.
    pub proof: Option<Proof>,
    /// The forced win.
    pub forced: Option<Solution>,
    /// The verdict on the move that was tried; `None` also if it cannot be played.
    pub tried: Option<MoveVerdict>,
    /// The review. If the record has a [`side`](Record::side), it has only that player's missed wins.
    pub review: Option<Review>,
    /// The puzzles, which are that player's too.
    pub puzzles: Option<FoundPuzzles>,
}

impl Solver {
    /// Answers `questions` about a record, unless it has too few moves for their `ply`.
    pub fn analyze(&mut self, record: &Record, questions: &Questions) -> Option<Analysis> {
        let game = match questions.ply {
            None => record.game(),
            Some(ply) if ply <= record.moves().len() => record.game().until(ply),
            Some(_) => return None,
        };
        let (vct, proof) = if questions.proof {
            let (solution, proof) = self.prove(&game);
            (Some(solution), proof)
        } else {
            (questions.vct.then(|| self.win_by_threats(&game)), None)
        };
        // The recorded result is that of the whole game.
        let recorded = record.recorded().filter(|_| game.moves().len() == record.moves().len());
        let mut review = questions.missed.then(|| self.review(&game, record.book_plies(), recorded));
        if let (Some(review), Some(side)) = (&mut review, record.side()) {
            review.missed.retain(|miss| miss.colour == side);
        }
        let wanted = questions.puzzles.map(|wanted| wanted.for_side(record.side()));
        Some(Analysis {
            forbidden: game.forbidden_points(),
            wins: game.winning_points(),
            vcf: questions.vcf.then(|| self.win_by_fours(&game)),
            vct,
            forced: questions.forced.then(|| self.forced_win(&game)),
            tried: questions.tried.and_then(|point| self.judge_move(&game, point).ok()),
            proof,
            puzzles: wanted.map(|wanted| self.puzzles(&game, &wanted, review.as_ref())),
            review,
            game,
        })
    }
}

impl Analysis {
    /// The moves that let a win go. Those that are not `settled` may have, as far as the budget could tell.
    pub fn missed_plies(&self, settled: bool) -> Option<impl Iterator<Item = usize>> {
        let missed = self.review.as_ref()?.missed.iter();
        Some(missed.filter(move |miss| miss.settled == settled).map(|miss| miss.ply))
    }
}

/// The columns that `fivescan analyze` adds.
impl Row for Analysis {
    fn cells(analysis: Option<&Self>, cells: &mut impl Cells) {
        let forbidden = analysis.map(|analysis| {
            let fouls = analysis.forbidden.iter().map(|(point, foul)| format!(r#""{point}":"{foul}""#));
            ["{", &fouls.collect::<Vec<_>>().join(","), "}"].concat()
        });
        let missed_plies = |settled| analysis.and_then(|analysis| analysis.missed_plies(settled));
        let review = analysis.and_then(|analysis| analysis.review.as_ref());
        cells.put("to_move", Cell::Word(analysis.map(|analysis| analysis.game.to_move().name())));
        cells.put("forbidden", Cell::Json(forbidden.as_deref()));
        cells.put("wins", Cell::Points(items(&mut analysis.map(|analysis| analysis.wins.iter().copied()))));
        cells.nest("vcf", analysis.and_then(|analysis| analysis.vcf.as_ref()));
        cells.put("missed", Cell::Numbers(items(&mut missed_plies(true))));
        cells.put("missed_unknown", Cell::Numbers(items(&mut missed_plies(false))));
        cells.nest("vct", analysis.and_then(|analysis| analysis.vct.as_ref()));
        cells.put(
            "open_plies",
            Cell::Numbers(items(&mut review.map(|review| review.open_plies.iter().copied()))),
        );
        cells.nest("forced", analysis.and_then(|analysis| analysis.forced.as_ref()));
        cells.nest("tried", analysis.and_then(|analysis| analysis.tried.as_ref()));
    }
}
