use super::{Detail, Finding, Findings, RawRecord};
use crate::{
    board::{Board, Colour, Size},
    rules::{Move, Outcome, Rule, Verdict},
};

/// A judged record: what `fivescan judge` prints a row for.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub(crate) raw: RawRecord<'a>,
    pub(crate) rule: Rule,
    pub(crate) verdict: Verdict,
    pub(crate) findings: Findings,
}

impl<'a> Record<'a> {
    /// The file that the record first came from, as `a.zip/x.psq` inside an archive.
    pub fn source(&self) -> &'a str {
        self.raw.text(Detail::Source)
    }

    /// The record's place in that file, from 0.
    pub fn index(&self) -> u64 {
        self.raw.index
    }

    /// The size of its board.
    pub fn size(&self) -> Size {
        self.raw.size()
    }

    /// The rule that it was judged by.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The judgement.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// How many moves it has; `None` for a position.
    pub fn plies(&self) -> Option<usize> {
        self.raw.flags.is_game().then(|| self.raw.played().len())
    }

    /// The result that its file claims: `Black`, `White` or `Draw`.
    pub fn recorded(&self) -> Option<Outcome> {
        self.raw.flags.recorded_given(self.verdict.outcome)
    }

    /// Who held the stones of `colour`.
    pub fn player(&self, colour: Colour) -> Option<&'a str> {
        Some(self.raw.texts[colour as usize]).filter(|name| !name.is_empty())
    }

    /// What is wrong with it.
    pub fn findings(&self) -> impl Iterator<Item = Finding> + use<> {
        self.findings.iter()
    }

    /// Its set-up stones and moves, without any that follow the end of the game.
    pub(crate) fn moves_to_end(&self) -> &'a [Move] {
        let after =
            self.verdict.by.map_or(0, |_| self.raw.played().len() - self.verdict.ply.unwrap_or(0) as usize);
        &self.raw.moves[..self.raw.moves.len() - after]
    }

    /// The position; for a game, with the stones of all its moves.
    pub fn board(&self) -> Board {
        self.raw.stones.to_board()
    }
}

impl std::fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut row = f.debug_struct("Record");
        row.field("source", &self.source()).field("index", &self.index()).field("verdict", &self.verdict);
        row.finish_non_exhaustive()
    }
}
