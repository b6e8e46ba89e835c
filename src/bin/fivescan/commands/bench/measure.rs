//! Timing jobs on a workload.

use std::time::Instant;

use fivescan::Kernel;

use super::workload::{Job, Workload};
use crate::failure::Result;

#[derive(Clone, serde::Serialize)]
pub struct Rate {
    pub job: Job,
    pub kernel: Option<Kernel>,
    pub threads: usize,
    /// Games or boards.
    pub per_second: f64,
    pub of_bare_read: f64,
    pub times_plain: f64,
}

impl Rate {
    /// One that is yet to be measured.
    pub fn of(job: Job, kernel: Option<Kernel>, threads: usize) -> Self {
        Self { job, kernel, threads, per_second: 0.0, of_bare_read: 0.0, times_plain: 0.0 }
    }
}

/// Fills in each rate with the best of `runs`. The jobs take turns, so that a noisy spell hits them all alike.
pub fn measure(workload: &Workload, mut rates: Vec<Rate>, runs: u32) -> Result<Vec<Rate>> {
    for _ in 0..runs {
        for rate in &mut rates {
            let start = Instant::now();
            let records =
                workload.perform(rate.job, rate.kernel.unwrap_or(Kernel::Portable), rate.threads)?;
            rate.per_second = rate.per_second.max(records as f64 / start.elapsed().as_secs_f64());
        }
    }
    let measured = rates.clone();
    let speed_of = |job: Job, threads: usize| {
        let found = measured.iter().find(|rate| rate.job == job && rate.threads == threads);
        found.map_or(f64::NAN, |rate| rate.per_second)
    };
    for rate in &mut rates {
        rate.of_bare_read = rate.per_second / speed_of(Job::BareRead, rate.threads);
        rate.times_plain = rate.per_second / speed_of(Job::PlainJudge, 1);
    }
    Ok(rates)
}
