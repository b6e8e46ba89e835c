//! The fit, by Newton's method.
//!
//! A draw counts as a win and a loss. Each pair gets g/gᵢ + g/gⱼ extra draws, where g is their games together and
//! gᵢ all of i's, which keeps a perfect score finite.

use super::{
    Advantage, ELO_PER_STRENGTH,
    dense::dot,
    network::{Covariances, Network},
};
use crate::results::{Z_95, normal_below};
use crate::stats::WinsLossesDraws;

const MEAN_ELO: f64 = 1600.0;

/// The games between two different players, as the first saw them with Black and with White.
#[derive(Debug, Clone, Copy)]
pub(in crate::stats) struct Meeting {
    pub players: [usize; 2],
    pub scores: [WinsLossesDraws; 2],
}

impl Meeting {
    fn games(&self) -> f64 {
        (self.scores[0].games() + self.scores[1].games()) as f64
    }
}

#[derive(Debug, Clone, Copy)]
pub(in crate::stats) struct Rating {
    pub elo: f64,
    /// Half the width of the 95% interval, from the full covariance: against the pool's mean, or its anchors.
    pub margin: Option<f64>,
    /// Players are in one pool if a chain of games links them. Pools count from 0.
    pub pool: usize,
}

/// Games as the fit sees them, with every draw as two.
struct Edge {
    a: usize,
    b: usize,
    /// 1 if the advantage of the first move is `a`'s, -1 if it is `b`'s, and 0 if it plays no part.
    lead: f64,
    wins_of_a: f64,
    games: f64,
}

impl Edge {
    fn all(meetings: &[Meeting], games_of: &[f64], fits_advantage: bool) -> Vec<Self> {
        let mut edges = Vec::new();
        for meeting in meetings {
            let [a, b] = meeting.players;
            let extra_draws = meeting.games() / games_of[a] + meeting.games() / games_of[b];
            let mut level = Self { a, b, lead: 0.0, wins_of_a: extra_draws, games: 2.0 * extra_draws };
            for (score, lead) in meeting.scores.into_iter().zip([1.0, -1.0]) {
                let wins_of_a = (score.wins + score.draws) as f64;
                let games = (score.games() + score.draws) as f64;
                if fits_advantage {
                    edges.push(Self { a, b, lead, wins_of_a, games });
                } else {
                    level.wins_of_a += wins_of_a;
                    level.games += games;
                }
            }
            edges.push(level);
        }
        edges
    }
}

/// The slope and the curvature of the log-likelihood at some strengths.
struct Slope {
    gradient: Vec<f64>,
    network: Network,
    advantage_gradient: f64,
    /// How far the strengths give way when the advantage grows by 1.
    give: Vec<f64>,
    /// The information about the advantage that is left once they have.
    advantage_information: f64,
}

fn chance(lead: f64) -> f64 {
    1.0 / (1.0 + (-lead).exp())
}

impl Slope {
    fn at(strengths: &[f64], advantage: Option<f64>, edges: &[Edge], is_held: &[bool]) -> Self {
        let mut gradient = vec![0.0; strengths.len()];
        let mut coupling = gradient.clone();
        // The advantage gets one extra draw too.
        let of_black = chance(advantage.unwrap_or(0.0));
        let mut advantage_gradient = 1.0 - 2.0 * of_black;
        let mut advantage_information = 2.0 * of_black * (1.0 - of_black);
        let weights = edges.iter().map(|&Edge { a, b, lead, wins_of_a, games }| {
            let expected = chance(strengths[a] - strengths[b] + lead * advantage.unwrap_or(0.0));
            // Anchors far apart could otherwise cut a link.
            let weight = (games * expected * (1.0 - expected)).max(1e-9);
            let surplus = wins_of_a - games * expected;
            for (player, sign) in [(a, 1.0), (b, -1.0)] {
                gradient[player] += sign * surplus;
                coupling[player] += sign * lead * weight;
            }
            advantage_gradient += lead * surplus;
            advantage_information += lead * lead * weight;
            (a, b, weight)
        });
        let network =
            Network::new(is_held.iter().map(|&is_held| (!is_held).then_some(0.0)).collect(), weights);
        let give = network.solve(coupling.clone());
        advantage_information -= dot(&coupling, &give);
        Self { gradient, network, advantage_gradient, give, advantage_information }
    }

    /// Newton's step for the strengths and for the advantage.
    fn step(&self) -> (Vec<f64>, f64) {
        let advantage =
            (self.advantage_gradient - dot(&self.give, &self.gradient)) / self.advantage_information;
        let mut strengths = self.network.solve(self.gradient.clone());
        strengths.iter_mut().zip(&self.give).for_each(|(step, give)| *step -= give * advantage);
        (strengths, advantage)
    }
}

pub(in crate::stats) struct Fit {
    /// For each player who has a meeting.
    pub ratings: Vec<Option<Rating>>,
    pub advantage: Option<Advantage>,
    pub has_converged: bool,
    slope: Slope,
    covariances: Covariances,
}

/// What the ratings of a pool are measured from.
#[derive(Default, Clone, Copy)]
struct Origin {
    members: f64,
    strength: f64,
    give: f64,
    variance: f64,
}

impl Fit {
    /// `anchors` has a place for each player.
    pub fn new(anchors: &[Option<f64>], meetings: &[Meeting], fits_advantage: bool) -> Self {
        let mut games_of = vec![0.0; anchors.len()];
        for meeting in meetings {
            meeting.players.into_iter().for_each(|player| games_of[player] += meeting.games());
        }
        let edges = Edge::all(meetings, &games_of, fits_advantage);
        let leaders = pool_leaders(anchors.len(), &edges);
        let mut anchor_of_pool = vec![None; anchors.len()];
        for (&leader, &anchor) in leaders.iter().zip(anchors) {
            anchor_of_pool[leader] = anchor_of_pool[leader].or(anchor);
        }
        // A pool without an anchor holds its first player still, and is moved to its mean afterwards.
        let is_held = |player: usize| {
            anchors[player].is_some() || (leaders[player] == player && anchor_of_pool[player].is_none())
        };
        let start = |player: usize| {
            anchors[player].or(anchor_of_pool[leaders[player]]).unwrap_or(0.0) / ELO_PER_STRENGTH
        };
        let is_held: Vec<bool> = (0..anchors.len()).map(is_held).collect();
        let mut strengths: Vec<f64> = (0..anchors.len()).map(start).collect();
        let mut advantage = fits_advantage.then_some(0.0);
        let (slope, has_converged) = climb(&mut strengths, &mut advantage, &edges, &is_held);

        let margin = Z_95 * ELO_PER_STRENGTH / slope.advantage_information.sqrt();
        let advantage = advantage.map(|strength| strength * ELO_PER_STRENGTH);
        let mut fit = Self {
            ratings: Vec::new(),
            advantage: advantage.map(|elo| Advantage { elo, elo_low: elo - margin, elo_high: elo + margin }),
            has_converged,
            covariances: slope.network.covariances(&leaders),
            slope,
        };
        let is_floating: Vec<bool> = leaders.iter().map(|&leader| anchor_of_pool[leader].is_none()).collect();
        fit.rate(&strengths, &leaders, &is_floating, &games_of);
        fit
    }

    fn rate(&mut self, strengths: &[f64], leaders: &[usize], is_floating: &[bool], games_of: &[f64]) {
        let Slope { network, give, advantage_information, .. } = &self.slope;
        // Each player's covariance with the sum of their pool.
        let with_sum = network.solve(is_floating.iter().map(|&is_floating| f64::from(is_floating)).collect());
        let mut origins = vec![Origin::default(); leaders.len()];
        for player in (0..leaders.len()).filter(|&player| is_floating[player]) {
            let origin = &mut origins[leaders[player]];
            origin.members += 1.0;
            origin.strength += strengths[player] - MEAN_ELO / ELO_PER_STRENGTH;
            origin.give += give[player];
            origin.variance += with_sum[player];
        }
        let mut pool_of_leader = vec![0; leaders.len()];
        let rated_leaders =
            (0..leaders.len()).filter(|&player| leaders[player] == player && games_of[player] > 0.0);
        rated_leaders.enumerate().for_each(|(pool, leader)| pool_of_leader[leader] = pool);

        let rating_of = |player: usize| {
            let origin = origins[leaders[player]];
            let members = origin.members.max(1.0);
            let variance = self.covariances.get(player, player) - 2.0 * with_sum[player] / members
                + origin.variance / members.powi(2)
                + (give[player] - origin.give / members).powi(2) / advantage_information;
            Rating {
                elo: ELO_PER_STRENGTH * (strengths[player] - origin.strength / members),
                margin: Some(Z_95 * ELO_PER_STRENGTH * variance.abs().sqrt())
                    .filter(|margin| margin.is_finite()),
                pool: pool_of_leader[leaders[player]],
            }
        };
        self.ratings =
            (0..leaders.len()).map(|player| (games_of[player] > 0.0).then(|| rating_of(player))).collect();
    }

    /// The chance that `a` is stronger than `b`, whom they have met.
    pub fn superiority(&self, a: usize, b: usize) -> Option<f64> {
        let lead = (self.ratings[a]?.elo - self.ratings[b]?.elo) / ELO_PER_STRENGTH;
        let variance = self.covariances.get(a, a) + self.covariances.get(b, b)
            - 2.0 * self.covariances.get(a, b)
            + (self.slope.give[a] - self.slope.give[b]).powi(2) / self.slope.advantage_information;
        variance.is_finite().then(|| normal_below(lead, variance))
    }
}

/// Moves to the maximum of the likelihood. Returns the slope there, and whether it was reached.
fn climb(
    strengths: &mut [f64],
    advantage: &mut Option<f64>,
    edges: &[Edge],
    is_held: &[bool],
) -> (Slope, bool) {
    const MOST_STEPS: usize = 200;
    /// A five-hundredth of a rating point.
    const CLOSE_ENOUGH: f64 = 1e-5;
    let mut steps = 0;
    loop {
        let slope = Slope::at(strengths, *advantage, edges, is_held);
        let (step, advantage_step) = slope.step();
        // The quadratic model holds only while no pair's difference moves far, so a long step is shortened.
        let moved = edges.iter().map(|edge| (step[edge.a] - step[edge.b] + edge.lead * advantage_step).abs());
        let shortening = moved.fold(1.0, f64::max);
        strengths.iter_mut().zip(&step).for_each(|(strength, step)| *strength += step / shortening);
        *advantage = advantage.map(|strength| strength + advantage_step / shortening);
        let has_converged = step.iter().chain([&advantage_step]).all(|step| step.abs() < CLOSE_ENOUGH);
        steps += 1;
        if has_converged || steps == MOST_STEPS {
            return (slope, has_converged);
        }
    }
}

/// For each player, the first member of their pool, by union-find.
fn pool_leaders(players: usize, edges: &[Edge]) -> Vec<usize> {
    fn leader(parents: &mut [usize], mut player: usize) -> usize {
        while parents[player] != player {
            parents[player] = parents[parents[player]];
            player = parents[player];
        }
        player
    }
    let mut parents: Vec<usize> = (0..players).collect();
    for edge in edges {
        let a = leader(&mut parents, edge.a);
        let b = leader(&mut parents, edge.b);
        parents[a.max(b)] = a.min(b);
    }
    (0..players).map(|player| leader(&mut parents, player)).collect()
}
