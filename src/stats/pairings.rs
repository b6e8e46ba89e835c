//! Who played whom, and how it went. Only pairs that met take room.

use std::borrow::Cow;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::{
    ResultCounts, TimeUse,
    by_player::{self, ByPlayer, Sum},
    counts::total,
    performance::RatedGames,
    rounds::{Events, Rounds, SavedRounds},
    settings::Method,
};
use crate::{
    board::Colour,
    record::{
        Counted, Detail, Play, RawRecord, RawRecords, Record, Selection, Spellings, Termination, WonBy,
        comparable,
    },
    rules::FirstMoves,
};

/// A heading under which a player's results are counted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Heading {
    /// Their byes, or their forfeits. Those are under no other heading.
    Unplayed(Play),
    Ended(Termination),
    /// Their games that either side won in this way.
    Won(WonBy),
    /// All their games, if each proved result counted.
    ByProofs,
    /// The year, month and day, for a profile.
    Day([u16; 3]),
}

impl Heading {
    /// The most that one game can be counted under.
    const MOST_FOR_A_GAME: u64 = 4;
}

/// The number of each name. The empty one stands for a player who is not known.
#[derive(Debug, Default, Clone)]
struct Ids(HashMap<String, u32>);

impl Ids {
    fn of(&mut self, name: &str) -> u32 {
        if let Some(&id) = self.0.get(name) {
            return id;
        }
        let id = self.0.len() as u32;
        self.0.insert(name.into(), id);
        id
    }

    /// Those of Black's and White's players, unless the record names neither. A batch has few different names, so each
    /// is looked up only once, and kept in `known`.
    #[inline]
    fn in_record(
        &mut self,
        records: &RawRecords,
        number: usize,
        known: &mut [Option<u32>],
    ) -> Option<[u32; 2]> {
        let names = [Detail::BlackPlayer, Detail::WhitePlayer].map(|which| records.string_id(which, number));
        if names == [0, 0] {
            None
        } else if records.moves.get(number).is_empty() {
            Some([Colour::Black, Colour::White].map(|colour| self.of(records.get(number).seat(colour))))
        } else {
            Some(names.map(|name| *known[name].get_or_insert_with(|| self.of(records.names[name]))))
        }
    }
}

#[derive(Debug, Default, Clone, Serialize, Deserialize)]
#[serde(from = "Saved", into = "Saved")]
pub(super) struct Pairings {
    ids: Ids,
    /// The games that were played, by Black's and White's ids.
    results: HashMap<(u32, u32), ResultCounts>,
    pub headings: ByPlayer<Heading>,
    /// For a profile.
    pub openings: ByPlayer<(Colour, FirstMoves)>,
    pub times: ByPlayer<(), TimeUse>,
    pub rated: ByPlayer<(), RatedGames>,
    pub rounds: Rounds,
}

/// The games of two players with the same colours. The players are places in a list of names.
pub(super) struct Pairing {
    pub black: usize,
    pub white: usize,
    pub results: ResultCounts,
}

/// Who played whom, with each player under one name.
pub(super) struct Players<'a> {
    /// The games that passed the filter.
    pub chosen: Cow<'a, Pairings>,
    /// If that names players, the games of all players.
    pub field: Option<Cow<'a, Pairings>>,
    pub spellings: Spellings,
}

impl Players<'_> {
    /// The games that the ratings and the ranks come from.
    pub fn rated(&self) -> &Pairings {
        self.field.as_ref().unwrap_or(&self.chosen)
    }
}

impl Pairings {
    /// Counts what ratings and ranks need of the chosen records, which have these `results`.
    pub fn add(&mut self, records: &RawRecords, selection: &Selection, results: &[Counted]) {
        let mut known = vec![None; records.strings.len()];
        let mut is_event_seen = vec![false; records.strings.len()];
        for (number, &result) in selection.numbers().zip(results) {
            let Some(players @ [black, white]) = self.ids.in_record(records, number, &mut known) else {
                continue;
            };
            let play = records.play(number);
            if play == Play::Played {
                self.results.entry((black, white)).or_default().add(result);
            } else {
                self.add_for_both(players, Heading::Unplayed(play), result);
            }
            let event = records.string_id(Detail::Event, number);
            // A bye is often added by hand, without its event.
            if (play == Play::Played || event != 0) && !std::mem::replace(&mut is_event_seen[event], true) {
                self.rounds.see_events(&Events::One(comparable(records.get(number).text(Detail::Event))));
            }
            if records.has_entries() {
                let (round, ratings) = records.get(number).table_tags();
                round.into_iter().for_each(|round| self.rounds.add_game(round, (black, white, play), result));
                if play == Play::Played && black != white {
                    self.add_rated(players, ratings, result);
                }
            }
        }
    }

    fn add_rated(&mut self, players: [u32; 2], ratings: [Option<u32>; 2], result: Counted) {
        for (player, &colour) in players.into_iter().zip(Colour::ALL) {
            if let Some((half_points, opponent)) =
                result.half_points(colour).zip(ratings[colour.other() as usize])
            {
                self.rated.of(player, ()).merge(RatedGames::of_game(
                    half_points,
                    ratings[colour as usize],
                    opponent,
                ));
            }
        }
    }

    /// Counts the rest. `ways` is empty unless those are counted.
    pub fn add_details(
        &mut self,
        method: &Method,
        records: &RawRecords,
        selection: &Selection,
        results: &[Counted],
        ways: &[Option<WonBy>],
    ) {
        let mut known = vec![None; records.strings.len()];
        let mut days = vec![None; records.strings.len()];
        for (place, ((number, judgement), &result)) in selection.judgements().zip(results).enumerate() {
            let Some(players) = self.ids.in_record(records, number, &mut known) else { continue };
            if records.play(number) != Play::Played {
                continue;
            }
            if method.counts_times {
                for (player, time) in players.into_iter().zip(TimeUse::of(&selection.get(records, place))) {
                    self.times.of(player, ()).add(time);
                }
            }
            if let Some(termination) = records.facts.get(number).termination() {
                self.add_for_both(players, Heading::Ended(termination), result);
            }
            if let Some(&Some(way)) = ways.get(place) {
                self.add_for_both(players, Heading::Won(way), result);
            }
            // Whoever meets themselves has both sides, as in their other figures.
            let chosen = judgement.side.map(|side| players[side as usize]);
            let has_profile =
                |&&side: &&Colour| method.profiles_all || chosen == Some(players[side as usize]);
            for &side in Colour::ALL.iter().filter(has_profile) {
                let record = records.get(number);
                let day =
                    *days[records.string_id(Detail::Date, number)].get_or_insert_with(|| record.iso_date());
                let (player, own) = (players[side as usize], result.seen_from(side));
                day.into_iter().for_each(|day| self.headings.of(player, Heading::Day(day.parts())).add(own));
                if let Some(opening) = opening_of(&record, method.opening_plies) {
                    self.openings.of(player, (side, opening)).add(own);
                }
            }
        }
    }

    #[inline]
    fn add_for_both(&mut self, players: [u32; 2], heading: Heading, result: Counted) {
        for (player, &colour) in players.into_iter().zip(Colour::ALL) {
            self.headings.of(player, heading).add(result.seen_from(colour));
        }
    }

    /// `result` is how the record counts by its proof.
    pub fn add_by_proof(&mut self, record: &Record, result: Counted) {
        let players = [Colour::Black, Colour::White].map(|colour| self.ids.of(record.raw.seat(colour)));
        self.add_for_both(players, Heading::ByProofs, result);
    }

    /// The games that were played.
    pub fn games(&self) -> u64 {
        total(self.results.values().map(|results| results.games()))
    }

    /// The fewest records that could give these counts.
    pub fn fewest_records(&self) -> u64 {
        let for_each_side =
            [self.headings.games() / Heading::MOST_FOR_A_GAME, self.openings.games(), self.rated.games()];
        for_each_side.into_iter().map(|games| games / 2).fold(self.games().max(self.rounds.games()), u64::max)
    }

    pub fn spellings(&self) -> Spellings {
        let names = self.names();
        let played = self.results.iter().flat_map(|(&(black, white), results)| {
            [black, white].map(|player| (names[player as usize], results.games()))
        });
        // A name that has only byes and forfeits is a spelling too.
        Spellings::of(played.chain(names.iter().map(|&name| (name, 0))))
    }

    /// The same, with each player under one name.
    pub fn spelled(&self, spellings: &Spellings) -> Cow<'_, Self> {
        if spellings.is_empty() {
            return Cow::Borrowed(self);
        }
        let mut spelled = Self::default();
        spelled.merge_as(self, spellings);
        Cow::Owned(spelled)
    }

    pub fn merge(&mut self, other: &Self) {
        self.merge_as(other, &Spellings::default());
    }

    fn merge_as(&mut self, other: &Self, spellings: &Spellings) {
        let ids_here: Vec<u32> =
            other.names().into_iter().map(|name| self.ids.of(spellings.get(name))).collect();
        for (&(black, white), &results) in &other.results {
            self.results
                .entry((ids_here[black as usize], ids_here[white as usize]))
                .or_default()
                .merge(results);
        }
        self.headings.merge(&other.headings, &ids_here);
        self.openings.merge(&other.openings, &ids_here);
        self.times.merge(&other.times, &ids_here);
        self.rated.merge(&other.rated, &ids_here);
        self.rounds.merge(&other.rounds, &ids_here);
    }

    /// By id.
    fn names(&self) -> Vec<&str> {
        let mut names = vec![""; self.ids.0.len()];
        self.ids.0.iter().for_each(|(name, &id)| names[id as usize] = name);
        names
    }

    /// The names in order, and the place there of each id.
    pub fn sorted_names(&self) -> (Vec<&str>, Vec<usize>) {
        let mut names: Vec<(&str, usize)> = self.names().into_iter().zip(0..).collect();
        names.sort_unstable();
        let mut places = vec![0; names.len()];
        names.iter().enumerate().for_each(|(place, &(_, id))| places[id] = place);
        (names.into_iter().map(|(name, _)| name).collect(), places)
    }

    /// In an order that does not depend on the order of the input. `places` are those of [`Self::sorted_names`].
    pub fn sorted(&self, places: &[usize]) -> Vec<Pairing> {
        let mut pairings = Vec::with_capacity(self.results.len());
        for (&(black, white), &results) in &self.results {
            pairings.push(Pairing { black: places[black as usize], white: places[white as usize], results });
        }
        pairings.sort_unstable_by_key(|pairing| (pairing.black, pairing.white));
        pairings
    }
}

fn opening_of(record: &RawRecord, plies: usize) -> Option<FirstMoves> {
    FirstMoves::of(record.size(), record.moves, plies).filter(|_| !record.facts.is_sample())
}

/// The form in which a tally is saved. Each entry starts with the names.
#[derive(Serialize, Deserialize)]
struct Saved {
    results: Vec<(String, String, ResultCounts)>,
    headings: by_player::Saved<Heading>,
    openings: by_player::Saved<(Colour, FirstMoves)>,
    times: by_player::Saved<(), TimeUse>,
    rated: by_player::Saved<(), RatedGames>,
    rounds: SavedRounds,
}

impl From<Pairings> for Saved {
    fn from(pairings: Pairings) -> Self {
        let (in_order, places) = pairings.sorted_names();
        let named = |pair: Pairing| (in_order[pair.black].into(), in_order[pair.white].into(), pair.results);
        let names = pairings.names();
        Self {
            results: pairings.sorted(&places).into_iter().map(named).collect(),
            headings: pairings.headings.saved(&names),
            openings: pairings.openings.saved(&names),
            times: pairings.times.saved(&names),
            rated: pairings.rated.saved(&names),
            rounds: pairings.rounds.saved(&names),
        }
    }
}

impl From<Saved> for Pairings {
    fn from(saved: Saved) -> Self {
        let mut ids = Ids::default();
        let mut results = HashMap::<_, ResultCounts>::default();
        for (black, white, counts) in saved.results {
            results.entry((ids.of(&black), ids.of(&white))).or_default().merge(counts);
        }
        Self {
            results,
            headings: ByPlayer::restored(saved.headings, |name| ids.of(name)),
            openings: ByPlayer::restored(saved.openings, |name| ids.of(name)),
            times: ByPlayer::restored(saved.times, |name| ids.of(name)),
            rated: ByPlayer::restored(saved.rated, |name| ids.of(name)),
            rounds: Rounds::restored(saved.rounds, |name| ids.of(name)),
            ids,
        }
    }
}
