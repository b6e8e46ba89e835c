//! The information matrix of a fit, as a network of conductors: players are nodes, their games link them, and
//! games against a player whose rating is held link them to the ground.
//!
//! Nodes with few links are eliminated exactly, which takes care of chains and trees, where iteration is slow.
//! The well-linked *core* that remains suits conjugate gradients. So time grows with the pairs who met.

use std::collections::BTreeMap;

use super::dense::{Inverse, Triangle, dot};

/// A node is eliminated if it has at most this many links. Its neighbours then get a link for each two of them.
const FEW_LINKS: usize = 6;
/// Covariances take time with the cube of a pool's core, so a larger one goes without.
pub(in crate::stats) const MOST_IN_CORE: usize = 1500;

type Links = Vec<(usize, f64)>;

pub(super) struct Network {
    /// In the order of elimination.
    eliminated: Vec<Node>,
    core: Vec<Node>,
    nodes: usize,
}

struct Node {
    number: usize,
    /// Its links and its link to the ground, together.
    total: f64,
    /// To the nodes that outlast it, or to the rest of the core; in order.
    links: Links,
}

impl Network {
    /// `ground` has each node's link to the ground, and `None` for a node that is the ground.
    pub fn new(mut ground: Vec<Option<f64>>, weights: impl Iterator<Item = (usize, usize, f64)>) -> Self {
        let nodes = ground.len();
        let mut links = vec![BTreeMap::<usize, f64>::new(); nodes];
        for (a, b, weight) in weights {
            for (node, other) in [(a, b), (b, a)] {
                match (ground[node], ground[other]) {
                    (Some(_), Some(_)) => *links[node].entry(other).or_default() += weight,
                    (Some(own), None) => ground[node] = Some(own + weight),
                    (None, _) => {}
                }
            }
        }
        let mut eliminated = Vec::new();
        // Taking the fewest links first leaves the smallest core.
        for most_links in 1..=FEW_LINKS {
            let mut waiting: Vec<usize> = (0..nodes).collect();
            while let Some(number) = waiting.pop() {
                let Some(grounding) = ground[number].take_if(|_| links[number].len() <= most_links) else {
                    continue;
                };
                let node = Node::new(number, grounding, std::mem::take(&mut links[number]));
                for &(neighbour, weight) in &node.links {
                    links[neighbour].remove(&number);
                    ground[neighbour] = ground[neighbour].map(|own| own + weight * grounding / node.total);
                    for &(other, other_weight) in node.links.iter().filter(|(other, _)| *other != neighbour) {
                        *links[neighbour].entry(other).or_default() += weight * other_weight / node.total;
                    }
                    waiting.push(neighbour);
                }
                eliminated.push(node);
            }
        }
        let remaining = links.into_iter().enumerate();
        let core =
            remaining.filter_map(|(number, links)| Some(Node::new(number, ground[number]?, links))).collect();
        Self { eliminated, core, nodes }
    }

    /// The voltage of each node when these currents flow in. That of the ground is 0.
    pub fn solve(&self, mut currents: Vec<f64>) -> Vec<f64> {
        for node in &self.eliminated {
            let share = currents[node.number] / node.total;
            node.links.iter().for_each(|&(other, weight)| currents[other] += weight * share);
        }
        let mut voltages = self.solve_core(&currents);
        for node in self.eliminated.iter().rev() {
            voltages[node.number] = (currents[node.number] + node.inflow(&voltages)) / node.total;
        }
        voltages
    }

    /// Conjugate gradients, with the diagonal as the preconditioner.
    fn solve_core(&self, currents: &[f64]) -> Vec<f64> {
        const MOST_STEPS: usize = 5000;
        let mut voltages = vec![0.0; self.nodes];
        let mut direction = vec![0.0; self.nodes];
        let mut residual: Vec<f64> = self.core.iter().map(|node| currents[node.number]).collect();
        let mut last_error = f64::INFINITY;
        let mut small_enough = None;
        for _ in 0..MOST_STEPS {
            let steepest: Vec<f64> =
                self.core.iter().zip(&residual).map(|(node, rest)| rest / node.total).collect();
            let error = dot(&residual, &steepest);
            if error <= *small_enough.get_or_insert((error * 1e-14).max(1e-24)) {
                break;
            }
            for (node, steepest) in self.core.iter().zip(steepest) {
                direction[node.number] = steepest + error / last_error * direction[node.number];
            }
            let outflow = |node: &Node| node.total * direction[node.number] - node.inflow(&direction);
            let image: Vec<f64> = self.core.iter().map(outflow).collect();
            let curvature: f64 =
                self.core.iter().zip(&image).map(|(node, image)| direction[node.number] * image).sum();
            for ((node, rest), image) in self.core.iter().zip(&mut residual).zip(image) {
                voltages[node.number] += error / curvature * direction[node.number];
                *rest -= error / curvature * image;
            }
            last_error = error;
        }
        voltages
    }

    /// The entries of the inverse matrix for each node, and for each two linked ones. `pools` has each node's pool.
    pub fn covariances(&self, pools: &[usize]) -> Covariances {
        let mut known = Covariances(vec![BTreeMap::new(); self.nodes]);
        let mut cores = BTreeMap::<usize, Vec<&Node>>::new();
        self.core.iter().for_each(|node| cores.entry(pools[node.number]).or_default().push(node));
        cores.values().for_each(|core| known.add_core(core));
        // Takahashi's recurrence. A node's neighbours were linked when it went, so theirs are known by now.
        for node in self.eliminated.iter().rev() {
            let mut variance = 1.0 / node.total;
            for &(other, weight) in &node.links {
                let through = node.links.iter().map(|&(via, weight)| weight * known.get(via, other));
                let covariance = through.sum::<f64>() / node.total;
                known.set(node.number, other, covariance);
                variance += weight * covariance / node.total;
            }
            known.set(node.number, node.number, variance);
        }
        known
    }
}

impl Node {
    fn new(number: usize, grounding: f64, links: BTreeMap<usize, f64>) -> Self {
        Self { number, total: grounding + links.values().sum::<f64>(), links: links.into_iter().collect() }
    }

    fn inflow(&self, voltages: &[f64]) -> f64 {
        self.links.iter().map(|&(other, weight)| weight * voltages[other]).sum()
    }
}

/// By the lower and then the higher of two nodes. Those of a pool whose core is too large are not numbers.
pub(super) struct Covariances(Vec<BTreeMap<usize, f64>>);

impl Covariances {
    /// For a node, or two that are linked. The ground has no variance.
    pub fn get(&self, a: usize, b: usize) -> f64 {
        self.0[a.min(b)].get(&a.max(b)).copied().unwrap_or(0.0)
    }

    fn set(&mut self, a: usize, b: usize, covariance: f64) {
        self.0[a.min(b)].insert(a.max(b), covariance);
    }

    fn add_core(&mut self, core: &[&Node]) {
        if core.len() > MOST_IN_CORE {
            for node in core {
                self.set(node.number, node.number, f64::NAN);
            }
            return;
        }
        let place_of = |number: usize| core.partition_point(|node| node.number < number);
        let earlier_links = |node: &Node| {
            node.links.iter().copied().filter(|&(other, _)| other < node.number).collect::<Links>()
        };
        let mut matrix = Triangle::new();
        for (place, node) in core.iter().enumerate() {
            let mut row = vec![0.0; place + 1];
            earlier_links(node).into_iter().for_each(|(other, weight)| row[place_of(other)] = -weight);
            row[place] = node.total;
            matrix.push(row);
        }
        let inverse = Inverse::of(matrix);
        for (place, node) in core.iter().enumerate() {
            for other in earlier_links(node).into_iter().map(|(other, _)| other).chain([node.number]) {
                self.set(node.number, other, inverse.get(place, place_of(other)));
            }
        }
    }
}
