use std::{
    io::Write,
    net::{Ipv4Addr, TcpListener},
    sync::Arc,
};

use fivescan::files::TemporaryFolder;

use crate::{
    Status,
    console::Console,
    failure::{Failure, Result, fail},
    inputs::Inputs,
    server::{self, Shelf, Token},
};

const USUAL_PORT: u16 = 5115;

/// Browse games, openings, reviews and puzzles in a web browser
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fivescan serve tournament.zip --open")]
#[command(mut_arg("paths", |paths| paths.help("Files, folders and archives; with none, drop some on the page")))]
pub struct Args {
    /// The port on this computer; 0 takes a free one [default: 5115, or a free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Open the page in the usual browser
    #[arg(long)]
    open: bool,
    #[command(flatten)]
    inputs: Inputs,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        if self.inputs.shard.is_some() {
            fail!("a shard cannot be served; `fivescan pack --shard` makes a file of one");
        }
        let listener = self.listen()?;
        let token = Token::new(listener.local_addr()?.port())?;
        let address = token.address();
        let paths = self.inputs.paths.clone();
        let shelf = Arc::new(Shelf::new(self.inputs, console)?);
        let server = server::start(listener, token, shelf.clone())?;
        writeln!(std::io::stdout(), "{address}")?;
        let opened = self.open.then(|| open_in_browser(&address));
        if let Some(Err(error)) = &opened {
            console.note(&format!("no browser opened ({error}); go to the address yourself"));
        }
        shelf.read_paths(&paths, console);
        console.end_progress();
        console.note("serving until Ctrl-C");
        shelf.judge_ahead()?;
        server.join().map_err(|_| Failure::new("the server has stopped"))?.map(|()| Status::Done)
    }

    fn listen(&self) -> Result<TcpListener> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        match self.port {
            Some(port) => {
                bind(port).map_err(|error| Failure::from(error).within(format_args!("port {port}")))
            }
            None => Ok(bind(USUAL_PORT).or_else(|_| bind(0))?),
        }
    }
}

/// Every user can read a command line, so the browser is given a private file that leads to `address`. That file lasts
/// as long as the folder that is returned.
fn open_in_browser(address: &str) -> Result<TemporaryFolder> {
    let folder = TemporaryFolder::new_in(std::env::temp_dir())?;
    // `tempfile` gives a file the mode 0600.
    let mut page =
        tempfile::Builder::new().suffix(".html").disable_cleanup(true).tempfile_in(folder.path())?;
    writeln!(page, r#"<!DOCTYPE html><meta http-equiv="refresh" content="0;url={address}">"#)?;
    writeln!(page, r#"<title>fivescan</title><a href="{address}">Open fivescan</a>"#)?;
    open::that_detached(page.path())?;
    Ok(folder)
}
