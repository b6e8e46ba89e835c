//! The players' results, points and ranks.

use std::{collections::BTreeMap, ops::Range};

use foldhash::HashSet;

use super::{
    Player, ResultCounts, Results, RoundResult, TieBreak, WinsLossesDraws,
    pairings::{Heading, Pairings},
    profile::ProfileCounts,
};
use crate::{
    board::Colour,
    record::{Play, SideResult},
};

/// All lists are in the order of the names. The first player may be the one without a name.
pub(super) struct Table {
    pub players: Vec<Player>,
    pub rated_games: Vec<u64>,
    /// By the places of the player and of the opponent, and then by the player's colour.
    pub scores: BTreeMap<[usize; 2], [WinsLossesDraws; 2]>,
}

impl Table {
    /// Nobody has a rating or a rank yet.
    pub fn of(pairings: &Pairings) -> Self {
        let (names, places) = pairings.sorted_names();
        let players = names.iter().map(|&name| Player { name: name.into(), ..Player::default() }).collect();
        let mut table = Self { players, rated_games: vec![0; names.len()], scores: BTreeMap::new() };
        for pairing in pairings.sorted(&places) {
            table.add_games([pairing.black, pairing.white], pairing.results.into());
        }
        table.add_details(pairings, &places);
        table
    }

    fn add_games(&mut self, [black, white]: [usize; 2], results: Results) {
        let are_both_named = !self.players[black].name.is_empty() && !self.players[white].name.is_empty();
        let is_rated = are_both_named && black != white && results.with_result() > 0;
        if black == white {
            self.players[black].games_against_self += results.games();
        }
        for (place, opponent, colour) in [(black, white, Colour::Black), (white, black, Colour::White)] {
            let score = WinsLossesDraws::of(results, colour);
            let player = &mut self.players[place];
            player.games += results.games();
            player.total.add(score);
            if colour == Colour::Black { &mut player.as_black } else { &mut player.as_white }.add(score);
            if is_rated {
                self.scores.entry([place, opponent]).or_default()[colour as usize].add(score);
                self.rated_games[place] += score.games();
            }
        }
    }

    fn add_details(&mut self, pairings: &Pairings, places: &[usize]) {
        let mut profiles = BTreeMap::<usize, ProfileCounts>::new();
        for (id, heading, counts) in pairings.headings.iter() {
            let player = &mut self.players[places[id]];
            let own = counts.as_own().unwrap_or_default();
            match heading {
                Heading::Unplayed(Play::Bye) => player.byes = own,
                Heading::Unplayed(_) => player.forfeits = own,
                Heading::Ended(termination) => player.terminations.extend([(termination, own)]),
                Heading::Won(way) => {
                    player.won_by.extend((own.wins > 0).then_some((way, own.wins)));
                    player.lost_by.extend((own.losses > 0).then_some((way, own.losses)));
                }
                Heading::ByProofs => player.by_proofs = Some(own),
                Heading::Day(day) => profiles.entry(places[id]).or_default().days.push((day, counts)),
            }
        }
        for (id, opening, counts) in pairings.openings.iter() {
            profiles.entry(places[id]).or_default().openings.push((opening, counts));
        }
        for (place, counts) in profiles {
            self.players[place].profile = Some(counts.work_out().into());
        }
        for (id, (), time) in pairings.times.iter() {
            self.players[places[id]].time = time.if_any();
        }
        for (id, (), games) in pairings.rated.iter() {
            self.players[places[id]].performance = games.work_out().map(Box::new);
        }
    }

    /// Each opponent of the player at `place`, with the score against them.
    fn opponents(&self, place: usize) -> impl Iterator<Item = (usize, WinsLossesDraws)> {
        self.scores.range([place, 0]..[place + 1, 0]).map(|(&[_, opponent], &[mut score, as_white])| {
            score.add(as_white);
            (opponent, score)
        })
    }

    fn add_points(&mut self) {
        for player in &mut self.players {
            player.points = player.total.points() + player.forfeits.points() + player.byes.points();
        }
        for place in 0..self.players.len() {
            let player = &self.players[place];
            let unplayed = [(place, player.forfeits), (place, player.byes)];
            let (mut buchholz, mut berger) = (0.0, 0.0);
            for (opponent, score) in self.opponents(place).chain(unplayed) {
                buchholz += self.players[opponent].points * score.games() as f64;
                berger += self.players[opponent].points * score.points();
            }
            (self.players[place].buchholz, self.players[place].berger) = (buchholz, berger);
        }
    }

    /// For each of the `tied`, their wins less their losses against the others; `None` unless all of them have met.
    fn direct_encounters(&self, tied: &[usize]) -> Option<Vec<f64>> {
        let among: HashSet<usize> = tied.iter().copied().collect();
        let lead = |&place: &usize| {
            let scores: Vec<_> =
                self.opponents(place).filter(|(opponent, _)| among.contains(opponent)).collect();
            let leads = scores.iter().map(|(_, score)| score.wins as f64 - score.losses as f64);
            (scores.len() + 1 == tied.len()).then(|| leads.fold(0.0, |sum, lead| sum + lead))
        };
        tied.iter().map(lead).collect()
    }

    /// What `tie_break` gives each of the `tied`. `None` stands for the points.
    fn values(&self, tied: &[usize], tie_break: Option<TieBreak>) -> Vec<f64> {
        let each =
            |value: fn(&Player) -> f64| tied.iter().map(|&place| value(&self.players[place])).collect();
        match tie_break {
            None => each(|player| player.points),
            Some(TieBreak::Buchholz) => each(|player| player.buchholz),
            Some(TieBreak::Berger) => each(|player| player.berger),
            Some(TieBreak::Wins) => each(|player| player.total.wins as f64),
            Some(TieBreak::Direct) => self.direct_encounters(tied).unwrap_or_else(|| vec![0.0; tied.len()]),
        }
    }

    /// Gives each player their points, their tie-breaks and their rank.
    pub fn rank(&mut self, tie_breaks: &[TieBreak]) {
        self.add_points();
        let steps: Vec<Option<TieBreak>> =
            [None].into_iter().chain(tie_breaks.iter().copied().map(Some)).collect();
        let mut order: Vec<usize> =
            (0..self.players.len()).filter(|&place| !self.players[place].name.is_empty()).collect();
        // Stretches of `order` that are tied so far, each with its next step.
        let mut open: Vec<(Range<usize>, usize)> = vec![(0..order.len(), 0)];
        while let Some((stretch, step)) = open.pop() {
            let mut start = stretch.start;
            let tied = &mut order[stretch];
            let Some(&tie_break) = steps.get(step).filter(|_| tied.len() > 1) else {
                tied.iter().for_each(|&place| self.players[place].rank = start as u32 + 1);
                continue;
            };
            let mut valued: Vec<(f64, usize)> =
                self.values(tied, tie_break).into_iter().zip(tied.iter().copied()).collect();
            valued.sort_by(|a, b| b.0.total_cmp(&a.0));
            tied.iter_mut().zip(&valued).for_each(|(place, &(_, sorted))| *place = sorted);
            for equal in valued.chunk_by(|a, b| a.0 == b.0) {
                // The direct encounter is asked again of those whom it leaves tied.
                let is_repeated = tie_break == Some(TieBreak::Direct) && equal.len() < valued.len();
                open.push((start..start + equal.len(), step + usize::from(!is_repeated)));
                start += equal.len();
            }
        }
    }

    /// Gives the ranked players their results in each round, and returns the rounds' names.
    pub fn add_rounds(&mut self, pairings: &Pairings) -> Vec<String> {
        let (names, (_, places)) = (pairings.rounds.names(), pairings.sorted_names());
        for (round, (black, white, play), counts) in pairings.rounds.iter() {
            for (player, opponent, colour) in [(black, white, Colour::Black), (white, black, Colour::White)] {
                let opponent =
                    Some(&self.players[places[opponent]]).filter(|opponent| !opponent.name.is_empty());
                let (opponent, opponent_rank) =
                    opponent.map(|other| (other.name.clone(), other.rank)).unzip();
                for (result, games) in by_result(counts, colour) {
                    let (round, opponent, text) = (round.into(), opponent.clone(), String::new());
                    let own =
                        RoundResult { round, play, opponent, opponent_rank, colour, result, games, text };
                    self.players[places[player]].rounds.push(RoundResult { text: own.to_string(), ..own });
                }
            }
        }
        for player in &mut self.players {
            player.rounds.sort_by_cached_key(|own| {
                (names.iter().position(|name| *name == own.round), own.opponent.clone(), own.text.clone())
            });
        }
        names
    }
}

/// Each result that the player of `colour` has among the `counts`, with its number of games.
fn by_result(counts: ResultCounts, colour: Colour) -> impl Iterator<Item = (Option<SideResult>, u64)> {
    let own = WinsLossesDraws::of(counts.into(), colour);
    let with_result =
        [(SideResult::Win, own.wins), (SideResult::Draw, own.draws), (SideResult::Loss, own.losses)];
    (with_result.into_iter().map(|(result, games)| (Some(result), games)))
        .chain([(None, counts.games() - own.games())])
        .filter(|&(_, games)| games > 0)
}
