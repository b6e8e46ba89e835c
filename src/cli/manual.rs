use std::path::PathBuf;

use clap::CommandFactory;

use super::{Cli, Console, Status, sink::Sink};
use crate::{Error, error::Result, store::Output};

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fivescan completions bash > ~/.local/share/bash-completion/completions/fivescan"
)]
pub(super) struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self, console: &Console) -> Result<Status> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "fivescan", &mut script);
        Sink::open(None)?.finish(script, console).map(|()| Status::Done)
    }
}

/// Print the man page, or write one for every subcommand
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  fivescan man | man -l -\n  fivescan man --dir ~/.local/share/man/man1")]
pub(super) struct Man {
    /// Write all the pages into this folder
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,
}

impl Man {
    pub fn run(self, console: &Console) -> Result<Status> {
        if let Some(dir) = &self.dir {
            std::fs::create_dir_all(dir).map_err(|error| Error::from(error).in_file(dir.display()))?;
            let mut command = Cli::command().disable_help_subcommand(true);
            command.build();
            for command in command.get_subcommands().chain([&command]) {
                let page = clap_mangen::Man::new(command.clone());
                let mut output = Output::create(&dir.join(page.get_filename()))?;
                page.render(&mut output)?;
                output.commit()?;
            }
            return Ok(Status::Done);
        }
        let mut page = Vec::new();
        clap_mangen::Man::new(Cli::command()).render(&mut page)?;
        Sink::open(None)?.finish(page, console).map(|()| Status::Done)
    }
}
