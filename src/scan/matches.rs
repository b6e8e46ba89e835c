//! The jobs that put games into pairs.

use std::{
    cell::RefCell,
    ops::ControlFlow,
    rc::Rc,
    time::{Duration, Instant},
};

use super::{Event, Scan, input::Input};
use crate::{
    error::{Error, ErrorKind, Result, bail},
    record::Trust,
    search::Filter,
    stats::{BookOpenings, Decision, Match, MatchGame, MatchLog, MatchSettings, OpeningLog},
};

impl Scan<'_> {
    /// Says who of two players is stronger, and how surely.
    ///
    /// ```
    /// use fivescan::{Scan, stats::MatchSettings};
    ///
    /// let games = b"black,white,result,moves\nnew,old,1-0,h8\nold,new,1/2-1/2,h8\n";
    /// let result = Scan::from_bytes("ab.csv", games).head_to_head(&MatchSettings::default().player("new"))?;
    /// assert_eq!(result.pentanomial, [0, 0, 0, 1, 0]);
    /// # Ok::<(), fivescan::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a name is nobody's, the players are more than two and none is named, they have no game with a result, the
    /// scan is a shard, or as [`Self::on_event`] says.
    pub fn head_to_head(&self, settings: &MatchSettings) -> Result<Match> {
        settings.check()?;
        self.read_match(settings, false)
    }

    fn read_match(&self, settings: &MatchSettings, is_running: bool) -> Result<Match> {
        let mut log = MatchLog::new(settings);
        let mut by_proofs = MatchLog::new(settings);
        self.each_match_game(settings.opening_plies, &mut |game, by_proof| {
            log.add(game);
            by_proof.into_iter().for_each(|game| by_proofs.add(game));
        })?;
        let mut result = log.finish(is_running)?;
        result.proofs = self.prover.as_ref().map(|_| by_proofs.finish_proofs(is_running)).transpose()?;
        result.filter = words_of(&self.filter);
        Ok(result)
    }

    /// As [`Self::head_to_head`], on files that a running match is still writing. It reads them again and again, until
    /// the test of `settings` ends or `on_update` says `Break`. That is called after each reading, with the match
    /// once there is one.
    ///
    /// The figures count only whole pairs, as long as most games are in one. The last error of a reading may be a
    /// game that is half written, and is only a note.
    ///
    /// # Errors
    /// If an input is a stream or the scan is a shard, or as [`Self::on_event`] says.
    pub fn follow_match(
        mut self,
        settings: &MatchSettings,
        mut on_update: impl FnMut(Option<&Match>) -> ControlFlow<()>,
    ) -> Result<Match> {
        const SHORTEST_PAUSE: Duration = Duration::from_millis(250);
        settings.check()?;
        self.check_is_whole()?;
        if !self.inputs.iter().all(|input| matches!(input, Input::Path(_))) {
            bail!(Unsupported, "only files and folders can be followed");
        }
        let mut heard_before = Vec::new();
        loop {
            let started = Instant::now();
            let (result, mut errors) = self.read_quietly(settings);
            let last_error = errors.pop().or_else(|| result.as_ref().err().cloned());
            if let Some(note) = last_error.map(|error| format!("waiting, as so far: {error}"))
                && !heard_before.contains(&note)
            {
                self.tell(Event::Note(&note))?;
                heard_before.push(note);
            }
            let has_ended =
                |result: &Match| result.test.is_some_and(|test| test.verdict != Decision::Continue);
            if on_update(result.as_ref().ok()).is_break() || result.as_ref().is_ok_and(has_ended) {
                self.tell_errors(&errors)?;
                return result;
            }
            // Reading takes at most a twentieth of the time, so that it hardly disturbs the engines.
            std::thread::sleep(SHORTEST_PAUSE.max(20 * started.elapsed()));
        }
    }

    /// The match so far, and the errors in its files.
    fn read_quietly(&mut self, settings: &MatchSettings) -> (Result<Match>, Vec<Error>) {
        let errors = Rc::new(RefCell::new(Vec::new()));
        let heard = errors.clone();
        let own_listener = self.listener.replace(Box::new(move |event| {
            if let Event::Error(error) = event {
                heard.borrow_mut().push(error.clone());
            }
            ControlFlow::Continue(())
        }));
        let result = self.read_match(settings, true);
        self.listener = own_listener;
        (result, errors.take())
    }

    /// The results of each opening in its own orientation. An opening is the first `opening_plies` moves if that is
    /// given, or else the book moves where the file marks them, or else the first three.
    ///
    /// # Errors
    /// If the scan is a shard, or as [`Self::on_event`] says.
    pub fn book_openings(&self, opening_plies: impl Into<Option<usize>>) -> Result<BookOpenings> {
        let mut log = OpeningLog::default();
        self.each_match_game(opening_plies.into(), &mut |game, _| log.add(game))?;
        Ok(log.finish(words_of(&self.filter)))
    }

    /// If the scan proves, each game also comes with the result that it has by its proof.
    fn each_match_game(
        &self,
        opening_plies: Option<usize>,
        each: &mut dyn FnMut(MatchGame, Option<MatchGame>),
    ) -> Result<()> {
        self.check_is_whole()?;
        let (proves, overrules) = (self.prover.is_some(), self.judge.trust == Trust::Proof);
        self.fold_with_proofs(
            Vec::new,
            |games, record, adjudication| {
                let game = MatchGame::of(&record, opening_plies);
                let by_proof = proves.then(|| game.by_proof(&record, adjudication.as_ref()));
                games.push((by_proof.clone().filter(|_| overrules).unwrap_or(game), by_proof));
            },
            |games| {
                games.into_iter().for_each(|(game, by_proof)| each(game, by_proof));
                Ok(())
            },
        )
    }

    fn check_is_whole(&self) -> Result<()> {
        if self.shard.is_some_and(|shard| shard.count > 1) {
            let cause = "games pair up in the order of the whole input, and shards would part them; give all inputs to one run";
            return Err(Error::new(ErrorKind::Unsupported, cause));
        }
        Ok(())
    }
}

pub(super) fn words_of(filter: &Filter) -> Option<String> {
    (!filter.passes_all()).then(|| filter.to_string())
}
