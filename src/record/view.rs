//! A judged record, as programs see it.

use super::{
    Annotation, Counted, Date, Detail, Entries, Facts, Finding, Findings, Flags, RawRecord, Termination,
    Trust,
};
use crate::{
    board::{Board, Colour, Point, Size, Symmetry},
    game::Game,
    rules::{Move, OpeningRule, Outcome, Rule, Verdict, split_setup},
};

/// All that a scan has worked out about a record.
#[derive(Clone, Copy)]
pub(crate) struct Judgement {
    /// If not, the verdict and the findings mean nothing, and the record is fit only to be copied.
    pub has_verdict: bool,
    pub verdict: Verdict,
    pub findings: Findings,
    pub trust: Trust,
    /// A proved result that counts in place of any other.
    pub adjudicated: Option<Outcome>,
    pub matched: Option<Matched>,
    /// The colour of the filter's player.
    pub side: Option<Colour>,
    /// The one that its first moves were checked against.
    pub opening_rule: Option<OpeningRule>,
}

impl Judgement {
    /// That of a record which has not been judged, or cannot be without a rule.
    pub fn none() -> Self {
        Self {
            has_verdict: false,
            verdict: Verdict::UNFINISHED,
            findings: Findings::default(),
            trust: Trust::default(),
            adjudicated: None,
            matched: None,
            side: None,
            opening_rule: None,
        }
    }

    /// How the record with these flags counts.
    #[inline]
    pub fn count(&self, flags: Flags) -> Counted {
        self.adjudicated.map_or_else(|| self.trust.count(flags, self.verdict.outcome), Counted::from)
    }
}

/// Where a game has the position or the pattern that a filter asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Matched {
    /// The moves played until then.
    pub ply: u16,
    /// What takes the position as it was asked for to the position as it was played.
    pub symmetry: Symmetry,
}

/// A game or a position, with what its file says about it and with its verdict.
///
/// A scan lends its records from the batch that holds them, without a copy. To keep one, make an
/// [`OwnedRecord`](crate::OwnedRecord) of it. It serializes as the row that `fivescan judge` prints.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub(crate) raw: RawRecord<'a>,
    pub(crate) judgement: Judgement,
}

impl<'a> Record<'a> {
    /// A record of `game`, to which the `with_` methods add details. A game with stones and no moves is a
    /// position.
    ///
    /// ```
    /// use fivescan::{Colour, Game, Outcome, Record, Rule, Size};
    ///
    /// let game = Game::parse("h8 i9 j8", Size::STANDARD, Rule::Renju)?;
    /// let record = Record::new(&game).with_player(Colour::Black, "Ann").with_recorded(Outcome::Black);
    /// assert_eq!(record.result(), Some(Outcome::Black));
    /// # Ok::<(), fivescan::Error>(())
    /// ```
    pub fn new(game: &'a Game) -> Self {
        let (setup, played) = split_setup(&game.stones);
        let is_game = setup.is_empty() || !played.is_empty();
        let mut flags = Flags::default();
        flags.set_game(is_game);
        flags.set_rule(game.is_rule_named.then_some(game.rule));
        flags.set_to_move(game.first);
        let moves = if is_game { &game.stones[..] } else { &[] };
        let raw = RawRecord {
            flags,
            facts: Facts::default(),
            entries: Entries::default(),
            stones: game.board.stones(),
            moves,
            texts: [""; 5],
            date_order: None,
            index: 0,
        };
        let judgement = Judgement { has_verdict: true, verdict: game.verdict, ..Judgement::none() };
        Self { raw, judgement }.with_fresh_findings()
    }

    fn with_fresh_findings(mut self) -> Self {
        let breaks_opening_rule = self.judgement.findings.contains(Finding::OpeningRule);
        self.judgement.findings =
            Findings::of(self.raw.flags, self.raw.moves, self.raw.stones, self.verdict())
                .with(Finding::OpeningRule, breaks_opening_rule);
        self
    }

    fn with_detail(mut self, which: Detail, text: &'a str) -> Self {
        self.raw.texts[which as usize] = text;
        self
    }

    /// The same record, with `name` as the player of `colour`.
    #[must_use]
    pub fn with_player(self, colour: Colour, name: &'a str) -> Self {
        self.with_detail(Detail::player(colour), name)
    }

    /// The same record, with this event.
    #[must_use]
    pub fn with_event(self, event: &'a str) -> Self {
        self.with_detail(Detail::Event, event)
    }

    /// The same record, with this date.
    #[must_use]
    pub fn with_date(self, date: &'a str) -> Self {
        self.with_detail(Detail::Date, date)
    }

    /// The same record, as number `index` of the file `source`.
    #[must_use]
    pub fn with_source(mut self, source: &'a str, index: u64) -> Self {
        self.raw.index = index;
        self.with_detail(Detail::Source, source)
    }

    /// The same record, claiming this result. Anything but `Black`, `White` or `Draw` claims none.
    #[must_use]
    pub fn with_recorded(mut self, result: impl Into<Option<Outcome>>) -> Self {
        self.raw.flags.set_recorded(result.into());
        self.with_fresh_findings()
    }

    /// The same record, saying that the game ended so.
    #[must_use]
    pub fn with_termination(mut self, termination: impl Into<Option<Termination>>) -> Self {
        self.raw.facts.set_termination(termination.into());
        self
    }

    /// A record of `game`, with this record's players, event, date and source, and with nothing else of it.
    #[must_use]
    pub fn with_game(self, game: &'a Game) -> Self {
        let mut record = Self::new(game);
        record.raw.texts = self.raw.texts;
        record.raw.index = self.raw.index;
        record
    }

    /// The file that the record first came from, as `a.zip/x.psq` inside an archive.
    #[inline]
    pub fn source(&self) -> &'a str {
        self.raw.text(Detail::Source)
    }

    /// The record's place in that file, from 0.
    #[inline]
    pub fn index(&self) -> u64 {
        self.raw.index
    }

    /// The size of its board.
    #[inline]
    pub fn size(&self) -> Size {
        self.raw.size()
    }

    /// The rule that it was judged by. It is `None` if neither the record nor the scan names one; every rule then
    /// gives it the same verdict.
    #[inline]
    pub fn rule(&self) -> Option<Rule> {
        self.raw.flags.rule()
    }

    /// The judgement.
    #[inline]
    pub fn verdict(&self) -> Verdict {
        self.judgement.verdict
    }

    /// How many moves it has; `None` for a position.
    #[inline]
    pub fn plies(&self) -> Option<usize> {
        self.raw.flags.is_game().then(|| self.moves().len())
    }

    /// Its moves, also those after the end of the game. A position has none.
    #[inline]
    pub fn moves(&self) -> &'a [Move] {
        self.raw.played()
    }

    /// Whose turn it is after the last move.
    pub fn to_move(&self) -> Colour {
        self.raw.to_move()
    }

    /// The result that its file claims: `Black`, `White` or `Draw`.
    #[inline]
    pub fn recorded(&self) -> Option<Outcome> {
        self.raw.flags.recorded_given(self.verdict().outcome)
    }

    /// The result to count: the recorded one, or else the outcome if that is `Black`, `White` or `Draw`. A
    /// [disputed](Self::is_disputed) game has none.
    #[inline]
    pub fn result(&self) -> Option<Outcome> {
        self.counted().result()
    }

    /// Whether the moves refute its recorded result, and the scan's option `trust` has not said which to believe.
    #[inline]
    pub fn is_disputed(&self) -> bool {
        self.counted() == Counted::Disputed
    }

    #[inline]
    pub(crate) fn counted(&self) -> Counted {
        self.judgement.count(self.raw.flags)
    }

    #[inline]
    fn detail(&self, which: Detail) -> Option<&'a str> {
        Some(self.raw.text(which)).filter(|text| !text.is_empty())
    }

    /// Who held the stones of `colour`.
    #[inline]
    pub fn player(&self, colour: Colour) -> Option<&'a str> {
        self.detail(Detail::player(colour))
    }

    /// The tournament or match that it was played in.
    pub fn event(&self) -> Option<&'a str> {
        self.detail(Detail::Event)
    }

    /// When it was played, as its file says it.
    pub fn date(&self) -> Option<&'a str> {
        self.detail(Detail::Date)
    }

    /// That date in ISO form, as far as it can be told.
    pub fn iso_date(&self) -> Option<Date> {
        self.raw.iso_date()
    }

    /// The name of its renju opening, such as `Kagetsu`, if it is a 15×15 game that begins with one of the 26.
    pub fn opening_name(&self) -> Option<&'static str> {
        self.raw.opening_name()
    }

    /// How its file says that the game ended.
    #[inline]
    pub fn termination(&self) -> Option<Termination> {
        self.raw.facts.termination()
    }

    /// Every other property or column of the game, as text under its own name. A name comes again for each
    /// further value.
    pub fn tags(&self) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        self.raw.entries.tags()
    }

    /// The first value of the tag with exactly this name.
    pub fn tag(&self, name: &str) -> Option<&'a str> {
        self.raw.entries.tag(name)
    }

    /// What its file says about its moves, in order, for each move of which it says anything.
    ///
    /// ```
    /// let scan = fivescan::Scan::from_bytes("a.sgf", b"(;RO[3];B[hh];W[ii]C[too slow])");
    /// scan.for_each(|record| {
    ///     assert_eq!(record.tag("RO"), Some("3"));
    ///     let annotation = &record.annotations()[0];
    ///     assert_eq!((annotation.ply, annotation.comment), (2, Some("too slow")));
    /// })?;
    /// # Ok::<(), fivescan::Error>(())
    /// ```
    pub fn annotations(&self) -> Vec<Annotation<'a>> {
        self.raw.entries.annotations()
    }

    /// How many of its first moves came from an opening book, if its file marks them, and else 0.
    pub fn book_plies(&self) -> usize {
        self.raw.book_plies()
    }

    /// Whether it is a training sample: a position within a game, with that game's result. Its move is the first
    /// candidate of the [annotation](Self::annotations) after its last ply.
    #[inline]
    pub fn is_sample(&self) -> bool {
        self.raw.facts.is_sample()
    }

    /// What is wrong with it.
    #[inline]
    pub fn findings(&self) -> impl Iterator<Item = Finding> + use<> {
        self.judgement.findings.iter()
    }

    /// Whether anything is wrong with it.
    #[inline]
    pub fn has_findings(&self) -> bool {
        !self.judgement.findings.is_empty()
    }

    /// In a game that a [`Filter`](crate::Filter) matched, the moves played when its position, or else its
    /// pattern, first appeared.
    pub fn match_ply(&self) -> Option<usize> {
        self.judgement.matched.map(|matched| matched.ply.into())
    }

    /// If the scan's [`Filter`](crate::Filter) names a player or an opponent, the colour that the player had.
    #[inline]
    pub fn side(&self) -> Option<Colour> {
        self.judgement.side
    }

    /// The points that have a stone of `colour` at the end, in reading order.
    pub fn stones(&self, colour: Colour) -> impl Iterator<Item = Point> + use<'a> {
        self.raw.stones.points(colour)
    }

    /// The position; for a game, with the stones of all its moves.
    pub fn board(&self) -> Board {
        self.raw.stones.to_board()
    }

    /// A copy of its game, to step through, play on or solve. A position gives a game without moves.
    ///
    /// A game always has a rule, so a record [without one](Self::rule) gives a game of freestyle. A program that
    /// plays on or solves should have its scan [require a rule](crate::Scan::require_rule).
    pub fn game(&self) -> Game {
        let stones = if self.raw.flags.is_game() { self.raw.moves.to_vec() } else { self.raw.setup() };
        Game {
            rule: self.rule().unwrap_or(Rule::Freestyle),
            is_rule_named: self.rule().is_some(),
            stones,
            first: self.raw.flags.to_move(),
            board: self.board(),
            verdict: self.verdict(),
        }
    }
}

impl std::fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Record")
            .field("source", &self.source())
            .field("index", &self.index())
            .field("verdict", &self.verdict())
            .finish_non_exhaustive()
    }
}
