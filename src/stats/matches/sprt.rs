//! The generalized sequential probability ratio test, as in fishtest and fastchess.
//!
//! Each hypothesis is the distribution of scores that is most likely, given the sample, among all that have its
//! Elo. The usual formula from the mean and the variance comes close to this only on large, mixed samples.

use serde::Serialize;

use super::{
    Sample,
    sample::{NELO_PER_DEVIATION, mean_and_variance},
};
use crate::{
    error::{Result, bail},
    names::named,
    stats::ratings::ELO_PER_STRENGTH,
};

named! {
    /// The scale of a test's bounds.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Model ("model") {
        /// Ordinary Elo.
        #[default]
        Logistic = "logistic",
        /// Normalized Elo, in which a test takes as long whatever the share of draws.
        Normalized = "normalized",
    }
}

named! {
    /// What a test says so far.
    pub enum Decision ("decision") {
        /// The lead is the upper bound or more, rather than the lower.
        H1 = "h1",
        /// The lead is the lower bound or less, rather than the upper.
        H0 = "h0",
        /// More games are needed.
        Continue = "continue",
    }
}

/// A test of whether a player's lead is one of two bounds.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sprt {
    /// The lead under H0.
    pub elo0: f64,
    /// The lead under H1.
    pub elo1: f64,
    /// Their scale.
    pub model: Model,
    /// The chance of accepting H1 when H0 is true.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    pub beta: f64,
}

/// A test after some games.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TestState {
    /// The logarithm of the ratio of the likelihoods of H1 and H0.
    pub llr: f64,
    /// The ratio at which H0 is accepted.
    pub llr_low: f64,
    /// The ratio at which H1 is.
    pub llr_high: f64,
    /// What follows.
    pub verdict: Decision,
    /// The test.
    pub sprt: Sprt,
}

impl Sprt {
    /// The default of both error rates.
    pub const ERROR_RATE: f64 = 0.05;

    /// A test of `elo0` against `elo1`.
    ///
    /// # Errors
    /// Unless `elo0` is below `elo1`, and both are within 1,000 of zero, or 150 if they are normalized.
    pub fn new(elo0: f64, elo1: f64, model: Model) -> Result<Self> {
        let most = if model == Model::Logistic { 1000.0 } else { 150.0 };
        if !(-most..elo1).contains(&elo0) || elo1 > most {
            bail!("the bounds of a {model} test must be from -{most} to {most}, the lower one first");
        }
        Ok(Self { elo0, elo1, model, alpha: Self::ERROR_RATE, beta: Self::ERROR_RATE })
    }

    /// The same test with other error rates.
    ///
    /// # Errors
    /// Unless both are above 0 and together below 1.
    pub fn error_rates(self, alpha: f64, beta: f64) -> Result<Self> {
        if !(alpha > 0.0 && beta > 0.0 && alpha + beta < 1.0) {
            bail!("alpha and beta must be above 0, and together below 1");
        }
        Ok(Self { alpha, beta, ..self })
    }

    /// What the test says of `sample`.
    pub fn test(self, sample: Sample) -> TestState {
        let llr = self.llr(sample);
        let llr_low = (self.beta / (1.0 - self.alpha)).ln();
        let llr_high = ((1.0 - self.beta) / self.alpha).ln();
        let verdict = match llr {
            _ if llr >= llr_high => Decision::H1,
            _ if llr <= llr_low => Decision::H0,
            _ => Decision::Continue,
        };
        TestState { llr, llr_low, llr_high, verdict, sprt: self }
    }

    fn llr(self, sample: Sample) -> f64 {
        /// What a score that never came counts, so that a hypothesis may still give it a chance.
        const UNSEEN: f64 = 1e-3;
        let counts: Vec<(f64, f64)> =
            sample.scores().into_iter().map(|(score, count)| (score, count.max(UNSEEN))).collect();
        let [under_h0, under_h1] = [self.elo0, self.elo1].map(|elo| match self.model {
            Model::Logistic => {
                let mean = 1.0 / (1.0 + (-elo / ELO_PER_STRENGTH).exp());
                most_likely(&counts, |score| score - mean)
            }
            Model::Normalized => {
                with_deviations(&counts, elo / NELO_PER_DEVIATION * sample.games_each().sqrt())
            }
        });
        counts
            .iter()
            .zip(under_h0)
            .zip(under_h1)
            .map(|(((_, count), h0), h1)| count * (h1.1 / h0.1).ln())
            .sum()
    }
}

/// Weights for the scores that make `counts` most likely, among those under which `excess` has the mean 0.
/// By Lagrange they are count / (1 + θ excess), for a θ that bisection finds.
fn most_likely(counts: &[(f64, f64)], excess: impl Fn(f64) -> f64) -> Vec<(f64, f64)> {
    let excesses = || counts.iter().map(|&(score, _)| excess(score));
    let mut low = -1.0 / excesses().fold(f64::MIN_POSITIVE, f64::max);
    let mut high = -1.0 / excesses().fold(-f64::MIN_POSITIVE, f64::min);
    let weights = |theta: f64| {
        counts
            .iter()
            .zip(excesses())
            .map(move |(&(score, count), excess)| (score, count / (1.0 + theta * excess)))
    };
    for _ in 0..64 {
        let theta = (low + high) / 2.0;
        let mean: f64 = weights(theta).map(|(score, weight)| weight * excess(score)).sum();
        *if mean > 0.0 { &mut low } else { &mut high } = theta;
    }
    weights((low + high) / 2.0).collect()
}

/// Likewise, among those whose mean is so many standard deviations above a half. That condition is made linear
/// around the last answer until the answer stays.
fn with_deviations(counts: &[(f64, f64)], deviations: f64) -> Vec<(f64, f64)> {
    let mut weights: Vec<(f64, f64)> = counts.iter().map(|&(score, _)| (score, 1.0)).collect();
    for _ in 0..10 {
        let (mean, variance) = mean_and_variance(&weights);
        let spread = |score: f64| variance.sqrt() * (1.0 + (score - mean).powi(2) / variance) / 2.0;
        weights = most_likely(counts, |score| score - 0.5 - deviations * spread(score));
    }
    weights
}
