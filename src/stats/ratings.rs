//! Elo ratings by maximum likelihood, as Gomocup fits them.
//!
//! A draw counts as a win and a loss. Each pair gets g/gᵢ + g/gⱼ extra draws, where g is their games
//! together and gᵢ all of i's, which keeps a perfect score finite. Newton's method finds the maximum, and
//! conjugate gradients solve each step, so the time grows with the pairs who met and never with the
//! square of the players.

use super::counts::Z;

const MEAN: f64 = 1600.0;
const ELO_PER_UNIT: f64 = 400.0 / std::f64::consts::LN_10;

/// The games between two different players, as the first saw them.
#[derive(Debug, Clone, Copy)]
pub(super) struct Meeting {
    pub players: [usize; 2],
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Rating {
    pub elo: f64,
    /// Half the width of the 95% interval, taking the opponents' ratings as known.
    pub margin: f64,
    /// Players are in one pool if a chain of games links them. Pools count from 0.
    pub pool: usize,
}

struct Edge {
    a: usize,
    b: usize,
    wins: f64,
    games: f64,
}

/// A rating for each of `players` who has a meeting.
pub(super) fn fit(players: usize, meetings: &[Meeting]) -> Vec<Option<Rating>> {
    let games = |meeting: &Meeting| (meeting.wins + meeting.losses + meeting.draws) as f64;
    let mut totals = vec![0.0; players];
    meetings
        .iter()
        .for_each(|meeting| meeting.players.iter().for_each(|&player| totals[player] += games(meeting)));
    let edge = |meeting: &Meeting| {
        let [a, b] = meeting.players;
        let draws = meeting.draws as f64 + games(meeting) / totals[a] + games(meeting) / totals[b];
        Edge {
            a,
            b,
            wins: meeting.wins as f64 + draws,
            games: (meeting.wins + meeting.losses) as f64 + 2.0 * draws,
        }
    };
    let edges: Vec<Edge> = meetings.iter().map(edge).collect();

    let (mut strengths, mut information) = (vec![0.0_f64; players], vec![0.0; players]);
    for _ in 0..100 {
        let (mut gradient, mut weights) = (vec![0.0; players], Vec::with_capacity(edges.len()));
        information.fill(0.0);
        for &Edge { a, b, wins, games } in &edges {
            let expected = 1.0 / (1.0 + (strengths[b] - strengths[a]).exp());
            let weight = games * expected * (1.0 - expected);
            gradient[a] += wins - games * expected;
            gradient[b] -= wins - games * expected;
            information[a] += weight;
            information[b] += weight;
            weights.push(weight);
        }
        let step = solve(&edges, &weights, &information, gradient);
        // The quadratic model holds only while no pair's difference moves far.
        let longest = edges.iter().map(|edge| (step[edge.a] - step[edge.b]).abs()).fold(0.0, f64::max);
        strengths.iter_mut().zip(step).for_each(|(strength, step)| *strength += step / longest.max(1.0));
        if longest < 1e-6 {
            break;
        }
    }

    let pools = pools(players, &edges);
    let mut sums = vec![(0.0, 0.0); players];
    pools
        .iter()
        .zip(&strengths)
        .for_each(|(&pool, strength)| sums[pool] = (sums[pool].0 + strength, sums[pool].1 + 1.0));
    let mut numbers = foldhash::HashMap::default();
    let rating = |player: usize| {
        (totals[player] > 0.0).then(|| {
            let ((sum, members), next) = (sums[pools[player]], numbers.len());
            Rating {
                elo: MEAN + ELO_PER_UNIT * (strengths[player] - sum / members),
                margin: Z * ELO_PER_UNIT / information[player].sqrt(),
                pool: *numbers.entry(pools[player]).or_insert(next),
            }
        })
    };
    (0..players).map(rating).collect()
}

/// Solves L x = `residual` for the weighted Laplacian L of the edges, whose diagonal is `diagonal`.
fn solve(edges: &[Edge], weights: &[f64], diagonal: &[f64], mut residual: Vec<f64>) -> Vec<f64> {
    /// Real pools need some tens; only a chain of thousands of players could use them all.
    const MOST_STEPS: usize = 500;
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let scaled = |vector: &[f64]| {
        vector.iter().zip(diagonal).map(|(value, scale)| value / scale.max(1e-12)).collect::<Vec<_>>()
    };
    let (mut solution, mut direction) = (vec![0.0; residual.len()], scaled(&residual));
    let mut size = dot(&residual, &direction);
    let small_enough = (size * 1e-8).max(1e-16);
    for _ in 0..MOST_STEPS {
        let mut image = vec![0.0; residual.len()];
        for (edge, weight) in edges.iter().zip(weights) {
            let flow = weight * (direction[edge.a] - direction[edge.b]);
            image[edge.a] += flow;
            image[edge.b] -= flow;
        }
        let curvature = dot(&direction, &image);
        if size <= small_enough || curvature <= 0.0 {
            break;
        }
        for n in 0..residual.len() {
            solution[n] += size / curvature * direction[n];
            residual[n] -= size / curvature * image[n];
        }
        let next = scaled(&residual);
        let old_size = std::mem::replace(&mut size, dot(&residual, &next));
        direction
            .iter_mut()
            .zip(next)
            .for_each(|(direction, next)| *direction = next + size / old_size * *direction);
    }
    solution
}

/// For each player, one member of their pool, the same for all of them.
fn pools(players: usize, edges: &[Edge]) -> Vec<usize> {
    let mut parents: Vec<usize> = (0..players).collect();
    let root = |parents: &mut [usize], mut player: usize| {
        while parents[player] != player {
            parents[player] = parents[parents[player]];
            player = parents[player];
        }
        player
    };
    for edge in edges {
        let (a, b) = (root(&mut parents, edge.a), root(&mut parents, edge.b));
        parents[a.max(b)] = a.min(b);
    }
    (0..players).map(|player| root(&mut parents, player)).collect()
}
