//! One question, which is given up if the person who asked it goes away.

use std::{
    ops::ControlFlow,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use fivescan::{Event, Scan, Solver};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::{
    Shelf, query,
    reply::{Answer, Refusal, asks_for_rule},
};
use crate::inputs::{Filters, Judging};

pub struct Job {
    pub shelf: Arc<Shelf>,
    query: String,
    is_given_up: Arc<AtomicBool>,
}

/// When a client leaves, hyper drops the future of its request, and this with it.
struct GiveUpOnDrop(Arc<AtomicBool>);

impl Drop for GiveUpOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

pub async fn turn(turns: &Arc<Semaphore>) -> Result<OwnedSemaphorePermit, Refusal> {
    turns.clone().acquire_owned().await.map_err(Refusal::internal)
}

impl Job {
    pub fn new(shelf: Arc<Shelf>, query: Option<&str>) -> Self {
        Self { shelf, query: query.unwrap_or_default().into(), is_given_up: Arc::default() }
    }

    /// Waits for one of the `turns`, and runs `handler` on a thread that may block.
    pub async fn run(
        self,
        turns: &Arc<Semaphore>,
        handler: impl FnOnce(&Self) -> Answer + Send + 'static,
    ) -> Answer {
        let turn = turn(turns).await?;
        let _guard = GiveUpOnDrop(self.is_given_up.clone());
        let work = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            handler(&self)
        });
        work.await.map_err(Refusal::internal)?
    }

    pub fn query<Query: clap::Args>(&self) -> Result<Query, Refusal> {
        query::parse(&self.query)
    }

    pub fn is_given_up(&self) -> bool {
        self.is_given_up.load(Relaxed)
    }

    /// A scan of all that has been read so far. It passes over a damaged chunk, which the list of files names.
    /// It fails where records need a rule, so that no answer lacks them.
    pub fn scan(&self) -> Result<Scan<'_>, Refusal> {
        Ok(self.shelf.scan()?.on_event(|event| {
            if let Event::Error(error) = event {
                if asks_for_rule(error) {
                    return ControlFlow::Break(());
                }
                self.shelf.note_damage(error);
            }
            if self.is_given_up() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }))
    }

    pub fn solver(&self) -> Solver {
        Solver::new().stop_on(self.is_given_up.clone())
    }
}

/// Which records a route takes, and how it judges them.
#[derive(clap::Args)]
pub struct Selection {
    #[command(flatten)]
    judging: Judging,
    #[command(flatten)]
    filters: Filters,
}

impl Selection {
    pub fn scan<'a>(&self, job: &'a Job) -> Result<Scan<'a>, Refusal> {
        let scan = self.judging.apply(job.scan()?, "").and_then(|scan| self.filters.apply(scan, ""));
        scan.map_err(|failure| Refusal::bad(failure.to_string()))
    }
}
