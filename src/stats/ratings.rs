//! Elo ratings by maximum likelihood, as Gomocup fits them.
//!
//! A draw counts as a win and a loss. Each pair gets g/gᵢ + g/gⱼ extra draws, where g is their games
//! together and gᵢ all of i's, which keeps a perfect score finite. Newton's method finds the maximum, and
//! conjugate gradients solve each step, so the time grows with the pairs who met and never with the
//! square of the players.
//!
//! A strength is a rating in natural units: a lead of 1 means odds of e to 1.

use foldhash::HashMap;

use super::{WinsLossesDraws, results::Z_95};

const MEAN_ELO: f64 = 1600.0;
const ELO_PER_STRENGTH: f64 = 400.0 / std::f64::consts::LN_10;

/// The games between two different players, as the first saw them.
#[derive(Debug, Clone, Copy)]
pub(super) struct Meeting {
    pub players: [usize; 2],
    pub score: WinsLossesDraws,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Rating {
    pub elo: f64,
    /// Half the width of the 95% interval, taking the opponents' ratings as known.
    pub margin: f64,
    /// Players are in one pool if a chain of games links them. Pools count from 0.
    pub pool: usize,
}

/// A meeting as the fit sees it: with its extra draws, and with every draw as two games.
struct Edge {
    a: usize,
    b: usize,
    wins_of_a: f64,
    games: f64,
}

/// A rating for each of `players` who has a meeting.
pub(super) fn fit(players: usize, meetings: &[Meeting]) -> Vec<Option<Rating>> {
    let mut games_of = vec![0.0; players];
    for meeting in meetings {
        for player in meeting.players {
            games_of[player] += meeting.score.games() as f64;
        }
    }
    let edges: Vec<Edge> = meetings.iter().map(|meeting| Edge::of(meeting, &games_of)).collect();
    let (strengths, information) = most_likely_strengths(players, &edges);

    let leaders = pool_leaders(players, &edges);
    let mut strength_of_pool = vec![0.0; players];
    let mut size_of_pool = vec![0.0; players];
    for (&leader, strength) in leaders.iter().zip(&strengths) {
        strength_of_pool[leader] += strength;
        size_of_pool[leader] += 1.0;
    }
    let mut number_of_pool = HashMap::default();
    let mut rating_of = |player: usize| {
        let leader = leaders[player];
        let next_number = number_of_pool.len();
        Rating {
            elo: MEAN_ELO
                + ELO_PER_STRENGTH * (strengths[player] - strength_of_pool[leader] / size_of_pool[leader]),
            margin: Z_95 * ELO_PER_STRENGTH / information[player].sqrt(),
            pool: *number_of_pool.entry(leader).or_insert(next_number),
        }
    };
    (0..players).map(|player| (games_of[player] > 0.0).then(|| rating_of(player))).collect()
}

impl Edge {
    fn of(&Meeting { players: [a, b], score }: &Meeting, games_of: &[f64]) -> Self {
        let together = score.games() as f64;
        let draws = score.draws as f64 + together / games_of[a] + together / games_of[b];
        Self {
            a,
            b,
            wins_of_a: score.wins as f64 + draws,
            games: (score.wins + score.losses) as f64 + 2.0 * draws,
        }
    }
}

/// Each player's strength, and the Fisher information about it, by Newton's method.
fn most_likely_strengths(players: usize, edges: &[Edge]) -> (Vec<f64>, Vec<f64>) {
    const MOST_STEPS: usize = 100;
    let mut strengths = vec![0.0_f64; players];
    let mut information = vec![0.0; players];
    for _ in 0..MOST_STEPS {
        let mut gradient = vec![0.0; players];
        let mut weights = Vec::with_capacity(edges.len());
        information.fill(0.0);
        for &Edge { a, b, wins_of_a, games } in edges {
            let expected = 1.0 / (1.0 + (strengths[b] - strengths[a]).exp());
            let weight = games * expected * (1.0 - expected);
            gradient[a] += wins_of_a - games * expected;
            gradient[b] -= wins_of_a - games * expected;
            information[a] += weight;
            information[b] += weight;
            weights.push(weight);
        }
        let step = solve(edges, &weights, &information, gradient);
        // The quadratic model holds only while no pair's difference moves far, so a long step is shortened.
        let longest = edges.iter().map(|edge| (step[edge.a] - step[edge.b]).abs()).fold(0.0, f64::max);
        for (strength, step) in strengths.iter_mut().zip(step) {
            *strength += step / longest.max(1.0);
        }
        if longest < 1e-6 {
            break;
        }
    }
    (strengths, information)
}

/// Solves L x = `residual` by conjugate gradients, where L is the Laplacian of the edges with these `weights`.
/// Its `diagonal` is the preconditioner.
fn solve(edges: &[Edge], weights: &[f64], diagonal: &[f64], mut residual: Vec<f64>) -> Vec<f64> {
    /// Real pools need some tens; only a chain of thousands of players could use them all.
    const MOST_STEPS: usize = 500;
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let preconditioned = |vector: &[f64]| {
        vector.iter().zip(diagonal).map(|(value, scale)| value / scale.max(1e-12)).collect::<Vec<_>>()
    };

    let mut solution = vec![0.0; residual.len()];
    let mut direction = preconditioned(&residual);
    let mut error = dot(&residual, &direction);
    let small_enough = (error * 1e-8).max(1e-16);
    for _ in 0..MOST_STEPS {
        let mut image = vec![0.0; residual.len()];
        for (edge, weight) in edges.iter().zip(weights) {
            let flow = weight * (direction[edge.a] - direction[edge.b]);
            image[edge.a] += flow;
            image[edge.b] -= flow;
        }
        let curvature = dot(&direction, &image);
        if error <= small_enough || curvature <= 0.0 {
            break;
        }
        let distance = error / curvature;
        for player in 0..residual.len() {
            solution[player] += distance * direction[player];
            residual[player] -= distance * image[player];
        }
        let steepest = preconditioned(&residual);
        let new_error = dot(&residual, &steepest);
        for (direction, steepest) in direction.iter_mut().zip(steepest) {
            *direction = steepest + new_error / error * *direction;
        }
        error = new_error;
    }
    solution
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
