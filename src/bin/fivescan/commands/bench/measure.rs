//! The file of the benchmark, and timing jobs on it.

use std::{
    hint::black_box,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Instant,
};

use fivescan::{Format, Generator, Kernel, Rule, Scan, Size, Writer};

use super::{bare_read::bare_read, plain::Plain};
use crate::{
    console::Console,
    failure::{Result, fail},
};

/// The different boards that the file repeats. Playing all its games would take far longer than the benchmark.
const DIFFERENT_BOARDS: u64 = 1 << 17;
/// The plain judge is so slow that it gets only this many.
const PLAIN_BOARDS: u64 = 1 << 15;
/// So is printing rows, which is therefore timed only this often.
const CSV_RUNS: u32 = 2;

#[derive(Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Job {
    BareRead,
    Scan,
    SummaryProcess,
    CsvProcess,
    PlainJudge,
}

impl Job {
    pub fn title(self) -> &'static str {
        match self {
            Self::BareRead => "bare read",
            Self::Scan => "scan",
            Self::SummaryProcess => "judge --summary",
            Self::CsvProcess => "judge --format csv",
            Self::PlainJudge => "plain judge",
        }
    }
}

#[derive(Clone, serde::Serialize)]
pub struct Rate {
    pub job: Job,
    pub kernel: Option<Kernel>,
    pub threads: usize,
    pub boards_per_second: f64,
    pub of_bare_read: f64,
    pub times_plain: f64,
}

impl Rate {
    /// One that is yet to be measured.
    pub fn of(job: Job, kernel: Option<Kernel>, threads: usize) -> Self {
        Self { job, kernel, threads, boards_per_second: 0.0, of_bare_read: 0.0, times_plain: 0.0 }
    }
}

pub struct Workload {
    file: PathBuf,
    boards: u64,
    rule: Rule,
    /// The first boards of the file, as the plain judge holds them.
    plain_boards: Vec<Plain>,
}

impl Workload {
    /// Writes a file of `boards` positions into `folder`.
    pub fn new(folder: &Path, boards: u64, size: Size, rule: Rule, threads: usize) -> Result<Self> {
        let generator = |count| Generator::new(count).size(size).rule(rule).positions().threads(threads);
        let generate_file = |name: &str, count| -> Result<PathBuf> {
            let path = folder.join(name);
            let mut writer = Writer::create(&path, Format::Five)?;
            generator(count).write(&mut writer, |_| {})?;
            writer.finish()?;
            Ok(path)
        };
        let file = folder.join("bench.five");
        let mut writer = Writer::create(&file, Format::Five)?;
        if boards >= DIFFERENT_BOARDS {
            let different = generate_file("different.five", DIFFERENT_BOARDS)?;
            let copies = (0..boards / DIFFERENT_BOARDS).map(|_| &different);
            Scan::new(copies).threads(threads).write(&mut writer)?;
        }
        generator(boards % DIFFERENT_BOARDS).write(&mut writer, |_| {})?;
        writer.finish()?;

        let mut plain_boards = Vec::new();
        let few = generate_file("plain.five", boards.min(PLAIN_BOARDS))?;
        Scan::new([few]).for_each(|record| plain_boards.push(Plain::of(&record.board())))?;
        Ok(Self { file, boards, rule, plain_boards })
    }

    pub fn bytes(&self) -> Result<u64> {
        Ok(self.file.metadata()?.len())
    }

    /// Fills in each rate with the best of `runs`. The jobs take turns, so that a noisy spell hits them all alike.
    pub fn measure(&self, mut rates: Vec<Rate>, runs: u32, console: &Console) -> Result<Vec<Rate>> {
        for run in 0..runs {
            console.progress(self.boards * u64::from(run), Some(f64::from(run) / f64::from(runs)));
            for rate in rates.iter_mut().filter(|rate| rate.job != Job::CsvProcess || run < CSV_RUNS) {
                let start = Instant::now();
                let boards = self.perform(rate)?;
                rate.boards_per_second =
                    rate.boards_per_second.max(boards as f64 / start.elapsed().as_secs_f64());
            }
        }
        let measured = rates.clone();
        let speed_of = |job: Job, threads: usize| {
            let found = measured.iter().find(|rate| rate.job == job && rate.threads == threads);
            found.map_or(f64::NAN, |rate| rate.boards_per_second)
        };
        for rate in &mut rates {
            rate.of_bare_read = rate.boards_per_second / speed_of(Job::BareRead, rate.threads);
            rate.times_plain = rate.boards_per_second / speed_of(Job::PlainJudge, 1);
        }
        Ok(rates)
    }

    /// Does a job once, and returns the number of boards that it handled.
    fn perform(&self, rate: &Rate) -> Result<u64> {
        let kernel = rate.kernel.unwrap_or(Kernel::Portable);
        match rate.job {
            Job::PlainJudge => {
                for board in &self.plain_boards {
                    black_box(board.judge_position(self.rule));
                }
                return Ok(self.plain_boards.len() as u64);
            }
            Job::Scan => {
                _ = black_box(Scan::new([&self.file]).kernel(kernel).threads(rate.threads).summary()?)
            }
            Job::BareRead => _ = black_box(bare_read(&self.file, rate.threads)?),
            Job::SummaryProcess => self.run_judge(kernel, rate.threads, &["--summary"])?,
            Job::CsvProcess => self.run_judge(kernel, rate.threads, &["--format", "csv"])?,
        }
        Ok(self.boards)
    }

    fn run_judge(&self, kernel: Kernel, threads: usize, flags: &[&str]) -> Result<()> {
        let status = Command::new(std::env::current_exe()?)
            .args(["judge", "--quiet", "--kernel", kernel.name(), "--threads", &threads.to_string()])
            .args(flags)
            .arg(&self.file)
            .stdout(Stdio::null())
            .status()?;
        if !status.success() {
            fail!("`fivescan judge` failed on the benchmark's file");
        }
        Ok(())
    }
}
