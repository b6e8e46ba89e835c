//! The reviews that a long job has done, on disk, so that it can go on after an interruption.
//!
//! After a header, each line has the question and its review. All lines are comments to a reader of games, as the file
//! may lie among them.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::Path,
    sync::{Mutex, PoisonError},
};

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::{
    board::{Colour, Point},
    error::{Error, ErrorKind, Result},
    record::Record,
    tactics::{Defence, LosingMove, MissedWin, Review, Solution, Solver},
};

const HEADER: &str = "# A journal of reviews by fivescan";
/// It ends a line that an interruption has cut short, too.
const LINE_START: &str = "\n# ";

pub(crate) struct Journal<'a> {
    path: &'a Path,
    /// It is made only for the first review.
    file: Mutex<Option<File>>,
    /// All that a review depends on besides its game.
    method: String,
    done: HashMap<String, Saved>,
}

impl<'a> Journal<'a> {
    /// The file need not exist. One that is not empty and no journal is refused.
    pub fn open(path: &'a Path, solver: &Solver) -> Result<Self> {
        let in_file = |error| Error::from(error).in_file(path.display());
        let mut text = Vec::new();
        if path.exists() {
            let mut file = File::open(path).map_err(in_file)?;
            (&file).take(HEADER.len() as u64).read_to_end(&mut text).map_err(in_file)?;
            if !text.is_empty() && text != HEADER.as_bytes() {
                return Err(
                    Error::new(ErrorKind::Refused, "this is no journal of reviews").in_file(path.display())
                );
            }
            file.read_to_end(&mut text).map_err(in_file)?;
        }
        let done = String::from_utf8_lossy(&text).split(LINE_START).flat_map(serde_json::from_str).collect();
        let budget = solver.given_budget().unwrap_or(Solver::DEFAULT_REVIEW_BUDGET);
        Ok(Self {
            path,
            file: Mutex::default(),
            method: format!("{} {budget}", env!("CARGO_PKG_VERSION")),
            done,
        })
    }

    fn question(&self, record: &Record) -> String {
        let game = record.game();
        let recorded = record.recorded().map_or("-", |result| result.name());
        format!("{} {} {} {} {recorded} {game}", self.method, game.size(), game.rule(), record.book_plies())
    }

    pub fn find(&self, record: &Record) -> Option<Review> {
        self.done.get(&self.question(record))?.to_review(record)
    }

    pub fn add(&self, record: &Record, review: &Review) -> Result<()> {
        let line = format!("{LINE_START}{}", serde_json::json!((self.question(record), Saved::of(review))));
        self.append(&line)
            .map_err(|error| Error::from(error).within("cannot write").in_file(self.path.display()))
    }

    fn append(&self, line: &str) -> io::Result<()> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let file = match &mut *file {
            Some(file) => file,
            None => file.insert(open_privately(self.path)?),
        };
        let header = if file.metadata()?.len() == 0 { HEADER } else { "" };
        file.write_all([header, line].concat().as_bytes())
    }
}

/// A journal holds the games, which others may not be allowed to read.
fn open_privately(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.append(true).create(true).open(path)
}

/// A review without what its game says.
#[derive(Serialize, Deserialize)]
struct Saved {
    /// With the move that holds.
    losing: Option<(Mistake, Option<Point>)>,
    missed: Vec<Mistake>,
    had_win: Vec<Colour>,
    open_plies: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
struct Mistake {
    ply: usize,
    settled: bool,
    win: Option<(u32, Vec<Point>)>,
}

impl Mistake {
    fn new(ply: usize, settled: bool, win: Option<&Solution>) -> Self {
        Self { ply, settled, win: win.and_then(|win| Some((win.length()?, win.line()?.into()))) }
    }

    fn win(&self) -> Option<Solution> {
        self.win.clone().map(|(length, line)| Solution::Win { length, line })
    }
}

impl Saved {
    fn of(review: &Review) -> Self {
        let losing = |losing: &LosingMove| {
            (Mistake::new(losing.ply, losing.settled, losing.win.as_ref()), losing.defence.point())
        };
        Self {
            losing: review.losing_move.as_ref().map(losing),
            missed: review
                .missed
                .iter()
                .map(|miss| Mistake::new(miss.ply, miss.settled, Some(&miss.win)))
                .collect(),
            had_win: review.had_win.clone(),
            open_plies: review.open_plies.clone(),
        }
    }

    /// `None` if it does not fit the record.
    fn to_review(&self, record: &Record) -> Option<Review> {
        let missed = |mistake: &Mistake| {
            let played = *record.moves().get(mistake.ply.checked_sub(1)?)?;
            Some(MissedWin {
                ply: mistake.ply,
                colour: played.colour(),
                played,
                settled: mistake.settled,
                win: mistake.win()?,
            })
        };
        let losing_move = match &self.losing {
            None => None,
            Some((mistake @ Mistake { ply, settled, .. }, holding)) => {
                let played = *record.moves().get(ply.checked_sub(1)?)?;
                let defence = holding.map_or(Defence::Unknown, Defence::Holds);
                Some(LosingMove {
                    ply: *ply,
                    colour: played.colour(),
                    played,
                    settled: *settled,
                    win: mistake.win(),
                    defence,
                })
            }
        };
        let missed = self.missed.iter().map(missed).collect::<Option<_>>()?;
        Some(Review {
            losing_move,
            missed,
            had_win: self.had_win.clone(),
            open_plies: self.open_plies.clone(),
        })
    }
}
