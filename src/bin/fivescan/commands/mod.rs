//! A file for each subcommand.

mod analyze;
mod bench;
mod convert;
mod dedupe;
mod explore;
mod find;
mod generate;
mod head_to_head;
mod info;
mod judge;
mod manual;
mod openings;
mod pack;
mod positions;
mod report;
mod review;
#[cfg(feature = "serve")]
mod serve;
mod show;
mod stats;
mod verify;

use crate::{Status, console::Console, failure::Result};

#[derive(clap::Subcommand)]
pub enum Command {
    Judge(judge::Args),
    Show(show::Args),
    Stats(stats::Args),
    Report(report::Args),
    #[cfg(feature = "serve")]
    Serve(serve::Args),
    Match(head_to_head::Args),
    Openings(openings::Args),
    Find(find::Args),
    Explore(explore::Args),
    Dedupe(dedupe::Args),
    Analyze(analyze::Args),
    Review(review::Args),
    Positions(positions::Args),
    Convert(convert::Args),
    Pack(pack::Args),
    Verify(verify::Args),
    Info(info::Args),
    Generate(generate::Args),
    Bench(bench::Args),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Command {
    pub fn run(self, console: &Console) -> Result<Status> {
        console.kernel().check()?;
        match self {
            Self::Judge(args) => args.run(console),
            Self::Show(args) => args.run(console),
            Self::Stats(args) => args.run(console),
            Self::Report(args) => args.run(console),
            #[cfg(feature = "serve")]
            Self::Serve(args) => args.run(console),
            Self::Match(args) => args.run(console),
            Self::Openings(args) => args.run(console),
            Self::Find(args) => args.run(console),
            Self::Explore(args) => args.run(console),
            Self::Dedupe(args) => args.run(console),
            Self::Analyze(args) => args.run(console),
            Self::Review(args) => args.run(console),
            Self::Positions(args) => args.run(console),
            Self::Convert(args) => args.run(console),
            Self::Pack(args) => args.run(console),
            Self::Verify(args) => args.run(console),
            Self::Info(args) => args.run(console),
            Self::Generate(args) => args.run(console),
            Self::Bench(args) => args.run(console),
            Self::Completions(args) => args.run(console),
            Self::Man(args) => args.run(console),
        }
    }
}
