use std::path::{Path, PathBuf};

use clap::CommandFactory;
use fivescan::files::Output;

use crate::{
    Cli, Status,
    console::Console,
    failure::{Failure, Result},
    sink::Sink,
};

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fivescan completions bash > ~/.local/share/bash-completion/completions/fivescan"
)]
pub struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self, console: &Console) -> Result<Status> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "fivescan", &mut script);
        Sink::stdout().finish(script, console)?;
        Ok(Status::Done)
    }
}

/// Print the man page, or write one for every subcommand
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  fivescan man | man -l -\n  fivescan man --dir ~/.local/share/man/man1")]
pub struct Man {
    /// Write all the pages into this folder
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,
}

impl Man {
    pub fn run(self, console: &Console) -> Result<Status> {
        if let Some(dir) = &self.dir {
            write_all_pages(dir)?;
        } else {
            let mut page = Vec::new();
            clap_mangen::Man::new(Cli::command()).render(&mut page)?;
            Sink::stdout().finish(page, console)?;
        }
        Ok(Status::Done)
    }
}

fn write_all_pages(dir: &Path) -> Result<()> {
    std::fs::create_dir_all(dir).map_err(|error| Failure::from(error).in_file(dir))?;
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    for command in command.get_subcommands().chain([&command]) {
        let page = clap_mangen::Man::new(command.clone());
        let mut output = Output::create(dir.join(page.get_filename()))?;
        page.render(&mut output)?;
        output.commit()?;
    }
    Ok(())
}
