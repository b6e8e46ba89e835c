//! The files of the benchmark, and doing one job on one of them.

use std::{
    hint::black_box,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use fivescan::{Format, Generator, Kernel, Move, Rule, Scan, Size, Writer};

use super::{
    bare_read::bare_read,
    reference::{Plain, judge_game},
};
use crate::failure::{Result, fail};

/// The different records that a file repeats. Playing all its games would take far longer than the benchmark.
const DIFFERENT: u64 = 1 << 16;
/// The plain judge is so slow that it gets only this many.
const FOR_THE_PLAIN_JUDGE: u64 = 1 << 12;

#[derive(Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Games,
    /// Their final boards, without the moves.
    Boards,
}

#[derive(Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Job {
    BareRead,
    Scan,
    SummaryProcess,
    CsvProcess,
    StatsProcess,
    PlainJudge,
}

impl Job {
    pub fn title(self) -> &'static str {
        match self {
            Self::BareRead => "bare read",
            Self::Scan => "scan",
            Self::SummaryProcess => "judge --summary",
            Self::CsvProcess => "judge --format csv",
            Self::StatsProcess => "stats",
            Self::PlainJudge => "plain judge",
        }
    }
}

/// A record file of generated games or boards.
#[derive(serde::Serialize)]
pub struct Workload {
    pub kind: Kind,
    pub rule: Rule,
    pub records: u64,
    pub moves: u64,
    pub bytes: u64,
    #[serde(skip)]
    file: PathBuf,
    /// The first records of the file as the plain judge holds them: a board, and the moves to be played on it.
    #[serde(skip)]
    plain: Vec<(Plain, Vec<Move>)>,
}

impl Workload {
    /// Writes its file into `folder`, in place of that of any earlier workload.
    pub fn new(
        folder: &Path,
        kind: Kind,
        rule: Rule,
        size: Size,
        records: u64,
        threads: usize,
    ) -> Result<Self> {
        let generate = |name: &str, count| -> Result<PathBuf> {
            let path = folder.join(name);
            let games = Generator::new(count).size(size).rule(rule).threads(threads);
            let mut writer = Writer::create(&path, Format::Five)?;
            if kind == Kind::Games { games } else { games.positions() }.write(&mut writer, |_| {})?;
            writer.finish()?;
            Ok(path)
        };
        let different = generate("different.five", records.min(DIFFERENT))?;
        let rest = generate("rest.five", records % DIFFERENT)?;
        let parts = (0..records / DIFFERENT).map(|_| &different).chain([&rest]);
        let file = folder.join("bench.five");
        let mut writer = Writer::create(&file, Format::Five)?;
        Scan::new(parts).threads(threads).write(&mut writer)?;
        writer.finish()?;

        let moves = Scan::new([&file]).threads(threads).fold(
            || 0,
            |moves, record| *moves += record.moves().len() as u64,
            |all, part| *all += part,
        )?;
        let mut plain = Vec::new();
        Scan::new([generate("plain.five", records.min(FOR_THE_PLAIN_JUDGE))?]).for_each(|record| {
            let start = if kind == Kind::Games { Plain::new(size) } else { Plain::of(&record.board()) };
            plain.push((start, record.moves().to_vec()));
        })?;
        Ok(Self { kind, rule, records, moves, bytes: file.metadata()?.len(), file, plain })
    }

    /// Does a job once, and returns the number of records that it handled.
    pub fn perform(&self, job: Job, kernel: Kernel, threads: usize) -> Result<u64> {
        match job {
            Job::PlainJudge => {
                for (board, moves) in &self.plain {
                    black_box(match self.kind {
                        Kind::Games => judge_game(board.clone(), moves, self.rule),
                        Kind::Boards => board.judge_position(self.rule),
                    });
                }
                return Ok(self.plain.len() as u64);
            }
            Job::Scan => _ = black_box(Scan::new([&self.file]).kernel(kernel).threads(threads).summary()?),
            Job::BareRead => _ = black_box(bare_read(&self.file, threads)?),
            Job::SummaryProcess | Job::CsvProcess | Job::StatsProcess => self.run(job, kernel, threads)?,
        }
        Ok(self.records)
    }

    /// Runs the command that is the job's title.
    fn run(&self, job: Job, kernel: Kernel, threads: usize) -> Result<()> {
        let status = Command::new(std::env::current_exe()?)
            .args(job.title().split(' '))
            .args(["--quiet", "--kernel", kernel.name(), "--threads", &threads.to_string()])
            .arg(&self.file)
            .stdout(Stdio::null())
            .status()?;
        if !status.success() {
            fail!("`fivescan {}` failed on the benchmark's file", job.title());
        }
        Ok(())
    }
}
