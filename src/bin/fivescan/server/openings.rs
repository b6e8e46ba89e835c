//! The routes about what was played from a position.

use fivescan::{
    Scan, Size,
    search::{OpeningTree, TreeSettings},
};
use serde_json::json;

use super::{
    job::{Job, Selection},
    reply::{self, Answer, Refusal},
};

/// The games on boards of one size.
#[derive(clap::Args)]
pub struct OfSize {
    #[arg(long)]
    size: Option<Size>,
    #[command(flatten)]
    pub selection: Selection,
}

impl OfSize {
    fn scan<'a>(&self, job: &'a Job) -> Result<Scan<'a>, Refusal> {
        let scan = self.selection.scan(job)?;
        Ok(self.size.iter().try_fold(scan, |scan, size| scan.with("size", &size.to_string()))?)
    }
}

pub fn explore(job: &Job) -> Answer {
    let scan = job.query::<OfSize>()?.scan(job)?;
    let next_moves = scan.next_moves(&scan.current_filter().sought_position().unwrap_or_default())?;
    let mut answer = json!(next_moves);
    answer["on_other_sizes"] = next_moves.on_other_sizes.into();
    reply::json(&answer)
}

#[derive(clap::Args)]
pub struct Tree {
    #[arg(long)]
    pub depth: Option<usize>,
    #[arg(long, default_value_t = 1, requires = "depth")]
    min_games: u64,
    #[command(flatten)]
    pub games: OfSize,
}

impl Tree {
    pub fn grow(&self, job: &Job) -> Result<OpeningTree, Refusal> {
        let scan = self.games.scan(job)?;
        let root = scan.current_filter().sought_position().unwrap_or_default();
        let settings = TreeSettings::new(root, self.depth.unwrap_or(TreeSettings::USUAL_DEPTH))?;
        Ok(scan.opening_tree(&settings.min_games(self.min_games))?)
    }
}

pub fn tree(job: &Job) -> Answer {
    reply::json(&job.query::<Tree>()?.grow(job)?)
}
