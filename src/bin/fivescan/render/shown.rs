//! What the served page and the report need beside the statistics themselves.

use std::collections::{HashMap, HashSet};

use fivescan::stats::{Match, Player, Settings, Statistics, Tally, WinsLossesDraws};
use serde::Serialize;
use serde_json::{Value, json};

use super::{
    head_to_head,
    histogram::{Bin, bins},
    standings::{comparable, in_order},
};

const MOST_SECTIONS: usize = 30;
const MOST_PAIRS: usize = 40_000;
const MOST_HEATMAPS: usize = 4;
/// The points in the heat maps of all sizes together; the largest board alone has almost this many.
const HEAT_POINTS: usize = 4000;

/// The most players who are named.
pub const MOST_NAMES: usize = 10_000;

/// What a tally must count to be shown.
pub fn settings() -> Settings {
    Settings::default().times().how_won().head_to_head()
}

#[derive(Serialize)]
pub struct Shown {
    /// The players in the order of the standings. A player's number is their place here.
    pub names: Vec<String>,
    /// Each takes the next of the names.
    sections: Vec<Section>,
    /// How many of the first can be set against one another.
    comparable: usize,
    /// Each pair once: two numbers, and the first one's wins, losses and draws.
    pairs: Vec<[u64; 5]>,
    has_all_pairs: bool,
    /// The numbers of those who have played against themselves.
    self_players: Vec<u64>,
    /// How many sizes of board there are.
    sizes: usize,
    bins: Vec<Bin>,
    #[serde(rename = "match")]
    pub duel: Option<Duel>,
    #[serde(skip)]
    player_count: usize,
}

#[derive(Serialize)]
struct Section {
    title: String,
    is_ranked: bool,
    players: usize,
}

#[derive(Serialize)]
pub struct Duel {
    pub verdict: String,
    pub player: String,
    lead: String,
    total: WinsLossesDraws,
    los: Option<f64>,
    pentanomial: [u64; 5],
    unpaired: u64,
}

impl Duel {
    fn of(result: Match) -> Self {
        Self {
            verdict: head_to_head::verdict(&result),
            lead: head_to_head::lead(&result),
            total: result.total,
            // Without any variance, one game would give certainty.
            los: result.nelo.map(|_| result.los),
            pentanomial: result.pentanomial,
            unpaired: result.unpaired,
            player: result.player,
        }
    }
}

impl Shown {
    /// It names the first `most_names` players.
    pub fn of(statistics: &Statistics, tally: &Tally, most_names: usize) -> Self {
        let named: Vec<&Player> = in_order(statistics).take(most_names).collect();
        let numbers: HashMap<&str, u64> = named.iter().map(|player| &*player.name).zip(0..).collect();
        let mut pairs = Vec::new();
        for met in &statistics.cross_table {
            if let (Some(&player), Some(&opponent)) = (numbers.get(&*met.player), numbers.get(&*met.opponent))
                && player < opponent
            {
                pairs.push([player, opponent, met.score.wins, met.score.losses, met.score.draws]);
            }
        }
        pairs.sort_unstable();
        pairs.truncate(MOST_PAIRS);
        let sections = statistics.standings().into_iter().take(MOST_SECTIONS);
        Self {
            names: named.iter().map(|player| player.name.clone()).collect(),
            sections: sections
                .map(|part| Section {
                    title: part.title,
                    is_ranked: part.is_ranked,
                    players: part.players.len(),
                })
                .collect(),
            comparable: comparable(statistics).count(),
            has_all_pairs: 2 * pairs.len() == statistics.cross_table.len(),
            pairs,
            self_players: (0..)
                .zip(&named)
                .filter_map(|(number, player)| (player.games_against_self > 0).then_some(number))
                .collect(),
            sizes: statistics.heatmaps.len(),
            bins: bins(&statistics.overview.lengths, 30),
            duel: tally.head_to_head().map(Duel::of),
            player_count: statistics.players.len(),
        }
    }

    /// The names of the first players.
    pub fn first(&self, players: usize) -> HashSet<&str> {
        self.names.iter().take(players).map(String::as_str).collect()
    }

    /// The statistics as JSON, with this as `shown`, and with the heat maps of only the commonest sizes.
    pub fn with(&self, mut statistics: Statistics) -> Value {
        let mut points = 0;
        let fitting = statistics.heatmaps.iter().take(MOST_HEATMAPS).take_while(|map| {
            points += map.size.area();
            points <= HEAT_POINTS
        });
        statistics.heatmaps.truncate(fitting.count());
        let mut all = json!(statistics);
        all["player_count"] = self.player_count.into();
        all["shown"] = json!(self);
        all
    }
}
