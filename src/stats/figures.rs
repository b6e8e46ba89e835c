//! A tally worked out into what is printed. These structures are the JSON of `stats`.

use std::{cmp::Reverse, collections::BTreeMap};

use serde::Serialize;

use super::{
    Key, RenjuOpening, Score, Settings, Tally,
    counts::{Counts, Results},
    ratings::{self, Meeting},
};
use crate::{
    board::{Direction, Point, Size},
    record::Finding,
    rules::{By, Outcome},
};

#[derive(Serialize)]
pub(crate) struct Figures {
    #[serde(flatten)]
    pub overview: Overview,
    pub errors: u64,
    pub lines: WinningLines,
    pub openings: Openings,
    /// The commonest size first.
    pub heatmaps: Vec<Heatmap>,
    /// The best first.
    pub players: Vec<Player>,
    /// Each pair that met, from both sides.
    pub cross_table: Vec<Encounter>,
    pub notes: Vec<String>,
    pub by: Option<Key>,
    pub groups: Vec<Group>,
}

#[derive(Serialize)]
pub(crate) struct Overview {
    pub records: u64,
    pub games: u64,
    pub positions: u64,
    pub outcomes: BTreeMap<Outcome, u64>,
    pub results: ResultCounts,
    pub black_score: Option<Score>,
    pub endings: BTreeMap<By, u64>,
    pub findings: BTreeMap<Finding, u64>,
    pub records_with_findings: u64,
    pub lengths: Lengths,
}

#[derive(Serialize)]
pub(crate) struct ResultCounts {
    pub black: u64,
    pub white: u64,
    pub draw: u64,
    pub unknown: u64,
}

#[derive(Serialize)]
pub(crate) struct Lengths {
    pub mean: Option<f64>,
    pub min: Option<u32>,
    pub p10: Option<u32>,
    pub p25: Option<u32>,
    pub median: Option<u32>,
    pub p75: Option<u32>,
    pub p90: Option<u32>,
    pub max: Option<u32>,
    pub histogram: BTreeMap<u32, u64>,
}

#[derive(Serialize)]
pub(crate) struct WinningLines {
    pub directions: BTreeMap<Direction, u64>,
    pub lengths: BTreeMap<u8, u64>,
}

#[derive(Serialize)]
pub(crate) struct Openings {
    pub renju: Vec<OpeningFigures>,
    pub plies: usize,
    pub distinct: usize,
    pub common: Vec<OpeningFigures>,
}

#[derive(Serialize)]
pub(crate) struct OpeningFigures {
    pub name: Option<&'static str>,
    pub code: Option<String>,
    pub size: Size,
    pub moves: Vec<Point>,
    pub games: u64,
    pub results: ResultCounts,
    pub black_score: Option<Score>,
    /// The side that the whole interval favours, if any.
    pub favours: Option<Outcome>,
}

#[derive(Serialize)]
pub(crate) struct Heatmap {
    pub size: Size,
    pub rows: usize,
    pub cols: usize,
    pub boards: u64,
    pub black: Vec<Vec<u64>>,
    pub white: Vec<Vec<u64>>,
    pub first: Vec<Vec<u64>>,
    pub winning: Vec<Vec<u64>>,
}

#[derive(Default, Clone, Copy, Serialize)]
pub(crate) struct WinsLossesDraws {
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
}

#[derive(Default, Serialize)]
pub(crate) struct Player {
    pub name: String,
    pub games: u64,
    #[serde(flatten)]
    pub total: WinsLossesDraws,
    pub as_black: WinsLossesDraws,
    pub as_white: WinsLossesDraws,
    pub elo: Option<f64>,
    pub elo_low: Option<f64>,
    pub elo_high: Option<f64>,
    pub pool: Option<usize>,
}

#[derive(Serialize)]
pub(crate) struct Encounter {
    pub player: String,
    pub opponent: String,
    #[serde(flatten)]
    pub score: WinsLossesDraws,
}

#[derive(Serialize)]
pub(crate) struct Group {
    pub key: Option<String>,
    #[serde(flatten)]
    pub overview: Overview,
}

impl WinsLossesDraws {
    fn add(&mut self, [wins, losses, draws]: [u64; 3]) {
        (self.wins, self.losses, self.draws) = (self.wins + wins, self.losses + losses, self.draws + draws);
    }
}

impl From<Results> for ResultCounts {
    fn from(Results([black, white, draw, unknown]): Results) -> Self {
        Self { black, white, draw, unknown }
    }
}

fn by_name<T: Copy + Ord>(names: &[T], counts: &[u64]) -> BTreeMap<T, u64> {
    names.iter().copied().zip(counts.iter().copied()).collect()
}

impl Overview {
    fn of(counts: &Counts) -> Self {
        let (records, games) = (counts.outcomes.iter().sum::<u64>(), counts.lengths.values().sum::<u64>());
        // The least length that so many hundredths of the games do not exceed.
        let quantile = |hundredths: u128| {
            let mut seen = 0;
            let reaches = |(_, count): &(&u32, &u64)| {
                seen += u128::from(**count);
                100 * seen >= hundredths * u128::from(games)
            };
            counts.lengths.iter().find(reaches).map(|(&plies, _)| plies)
        };
        let [min, p10, p25, median, p75, p90, max] = [0, 10, 25, 50, 75, 90, 100].map(quantile);
        let moves: f64 = counts.lengths.iter().map(|(&plies, &count)| f64::from(plies) * count as f64).sum();
        let mean = (games > 0).then(|| moves / games as f64);
        Self {
            records,
            games,
            positions: records.saturating_sub(games),
            outcomes: by_name(Outcome::ALL, &counts.outcomes),
            results: counts.results.into(),
            black_score: counts.results.black_score(),
            endings: by_name(By::ALL, &counts.endings),
            findings: by_name(Finding::ALL, &counts.findings),
            records_with_findings: counts.flawed,
            lengths: Lengths {
                mean,
                min,
                p10,
                p25,
                median,
                p75,
                p90,
                max,
                histogram: counts.lengths.clone(),
            },
        }
    }
}

impl OpeningFigures {
    fn of(size: Size, moves: Vec<Point>, results: Results) -> Self {
        let black_score = results.black_score();
        let favours = black_score.and_then(|score| {
            (score.low > 0.5).then_some(Outcome::Black).or((score.high < 0.5).then_some(Outcome::White))
        });
        Self {
            name: None,
            code: None,
            size,
            moves,
            games: results.games(),
            results: results.into(),
            black_score,
            favours,
        }
    }
}

impl Tally {
    /// The figures, with the `top` commonest openings.
    pub fn figures(&self, settings: Settings, top: usize) -> Figures {
        let heatmap = |(&size, heat): (&Size, &super::heat::Heat)| {
            let [black, white, first, winning] =
                heat.layers.each_ref().map(|layer| layer.chunks(size.cols()).map(<[u64]>::to_vec).collect());
            Heatmap {
                size,
                rows: size.rows(),
                cols: size.cols(),
                boards: heat.boards,
                black,
                white,
                first,
                winning,
            }
        };
        let mut heatmaps: Vec<Heatmap> = self.heat.iter().map(heatmap).collect();
        heatmaps.sort_by_key(|heatmap| Reverse(heatmap.boards));
        let group = |(key, counts): (&String, &Counts)| Group {
            key: Some(key.clone()).filter(|key| !key.is_empty()),
            overview: Overview::of(counts),
        };
        let (players, cross_table) = self.standings();
        Figures {
            overview: Overview::of(&self.counts),
            errors: self.errors,
            lines: WinningLines {
                directions: by_name(Direction::ALL, &self.directions),
                lengths: self.line_lengths.clone(),
            },
            openings: self.opening_figures(settings.opening_plies, top),
            heatmaps,
            notes: notes(&players),
            players,
            cross_table,
            by: settings.by,
            groups: self.groups.iter().map(group).collect(),
        }
    }

    fn opening_figures(&self, plies: usize, top: usize) -> Openings {
        let named =
            RenjuOpening::all().map(Some).chain([None]).zip(self.renju_openings).map(|(opening, results)| {
                OpeningFigures {
                    name: Some(opening.map_or("other", RenjuOpening::name)),
                    code: opening.map(RenjuOpening::code),
                    ..OpeningFigures::of(
                        Size::STANDARD,
                        opening.map(RenjuOpening::points).unwrap_or_default(),
                        results,
                    )
                }
            });
        let mut common: Vec<_> = self.openings.iter().collect();
        common.sort_unstable_by_key(|&(opening, results)| (Reverse(results.games()), opening));
        let common = common
            .into_iter()
            .take(top)
            .map(|(opening, &results)| OpeningFigures::of(opening.size, opening.points(), results));
        Openings { renju: named.collect(), plies, distinct: self.openings.len(), common: common.collect() }
    }

    fn standings(&self) -> (Vec<Player>, Vec<Encounter>) {
        let (names, pairs) = self.pairings.sorted();
        let mut players: Vec<Player> =
            names.iter().map(|&name| Player { name: name.into(), ..Player::default() }).collect();
        let mut met = BTreeMap::<[usize; 2], WinsLossesDraws>::new();
        for (black, white, results @ Results([won, lost, drawn, _])) in pairs {
            players[black].as_black.add([won, lost, drawn]);
            players[white].as_white.add([lost, won, drawn]);
            for (player, opponent, score) in
                [(black, white, [won, lost, drawn]), (white, black, [lost, won, drawn])]
            {
                players[player].games += results.games();
                players[player].total.add(score);
                if player != opponent
                    && !names[player].is_empty()
                    && !names[opponent].is_empty()
                    && won + lost + drawn > 0
                {
                    met.entry([player, opponent]).or_default().add(score);
                }
            }
        }
        let meeting =
            |(&players, &WinsLossesDraws { wins, losses, draws })| Meeting { players, wins, losses, draws };
        let meetings: Vec<Meeting> = met.iter().filter(|([a, b], _)| a < b).map(meeting).collect();
        let tenths = |elo: f64| Some((elo * 10.0).round() / 10.0);
        for (player, rating) in players.iter_mut().zip(ratings::fit(names.len(), &meetings)) {
            if let Some(ratings::Rating { elo, margin, pool }) = rating {
                (player.elo, player.elo_low, player.elo_high, player.pool) =
                    (tenths(elo), tenths(elo - margin), tenths(elo + margin), Some(pool + 1));
            }
        }
        players.retain(|player| !player.name.is_empty());
        players.sort_by(|a, b| b.elo.unwrap_or(f64::MIN).total_cmp(&a.elo.unwrap_or(f64::MIN)));
        let encounter = |([player, opponent], score): ([usize; 2], _)| Encounter {
            player: names[player].into(),
            opponent: names[opponent].into(),
            score,
        };
        (players, met.into_iter().map(encounter).collect())
    }
}

/// What a reader of the ratings should know.
fn notes(players: &[Player]) -> Vec<String> {
    let pools = players.iter().filter_map(|player| player.pool).max().unwrap_or(0);
    let mut notes = Vec::new();
    if pools > 1 {
        notes.push(format!("The players fall into {pools} pools that never met. Each pool has a mean of 1600, so ratings compare only within a pool."));
    }
    let mut note = |is_meant: &dyn Fn(&Player) -> bool, what: &str| {
        let mut meant = players.iter().filter(|player| is_meant(player));
        let names: Vec<String> =
            meant.by_ref().take(3).map(|player| player.name.chars().take(60).collect()).collect();
        let others =
            Some(meant.count()).filter(|&others| others > 0).map(|others| format!(" and {others} more"));
        if !names.is_empty() {
            notes.push(format!("{what}: {}{}.", names.join(", "), others.unwrap_or_default()));
        }
    };
    let is_perfect = |Player { elo, total, .. }: &Player| {
        elo.is_some() && total.draws == 0 && total.wins.min(total.losses) == 0
    };
    note(
        &is_perfect,
        "These won or lost every game, so only the fit's extra draws keep their ratings finite",
    );
    note(
        &|player| player.elo.is_none(),
        "These have no rating, as they have no result against another named player",
    );
    notes
}

impl Figures {
    /// The cross table of the best `most` players, as a square.
    pub fn cross_grid(&self, most: usize) -> Vec<Vec<Option<WinsLossesDraws>>> {
        let best = &self.players[..self.players.len().min(most)];
        let score = |player: &Player, opponent: &Player| {
            let found = self
                .cross_table
                .binary_search_by_key(&(&player.name, &opponent.name), |met| (&met.player, &met.opponent));
            found.ok().map(|place| self.cross_table[place].score)
        };
        best.iter().map(|player| best.iter().map(|opponent| score(player, opponent)).collect()).collect()
    }
}
