use std::{
    hint::black_box,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Instant,
};

use super::{Console, Status, args::TextOrJson, sink::Sink};
use crate::{
    Kernel, Rule, Scan, Size,
    error::{Error, Result, bail},
    generate::Recipe,
    record::{Batch, OwnedBatch},
    render::{
        table::{cells, table},
        terminal::thousands,
    },
    rules::plain::Plain,
    scan::{all_threads, in_order},
    store::{Output, RecordFile, Writer, temporary::Temporary},
};

/// Measure this machine: each kernel, beside a bare read of the same file and the plain judge
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fivescan bench --size 19 --format json")]
pub(super) struct Args {
    /// The boards in the file, rounded up to whole chunks; a 15x15 board takes 64 bytes
    #[arg(long, value_name = "N", default_value_t = 20_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// The size of the boards
    #[arg(long, value_name = "N|ROWSxCOLS", default_value = "15")]
    size: Size,
    /// The rule to judge by
    #[arg(long, ignore_case = true, default_value = "standard")]
    rule: Rule,
    /// How often to time each job; the best time counts
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Where to put the temporary file [default: the system's temporary folder]
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,
    /// What to print
    #[arg(long, default_value = "text")]
    format: TextOrJson,
}

/// The different boards that the file repeats.
const POOL: u64 = 32 * Batch::MOST as u64;

#[derive(Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
enum Job {
    BareRead,
    Scan,
    SummaryProcess,
    CsvProcess,
    PlainJudge,
}

#[derive(serde::Serialize)]
struct Rate {
    job: Job,
    kernel: Option<Kernel>,
    threads: usize,
    boards_per_second: f64,
    of_bare_read: f64,
    times_plain: f64,
}

#[derive(serde::Serialize)]
struct Report {
    cpu: String,
    boards: u64,
    bytes: u64,
    size: Size,
    rule: Rule,
    rates: Vec<Rate>,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let dir = self.dir.clone().unwrap_or_else(std::env::temp_dir);
        let folder = Temporary::folder_in(&dir).map_err(|error| Error::from(error).in_file(dir.display()))?;
        let path = folder.with(|folder| Ok(folder.path().join("bench.five")))?;
        let (boards, plain) = self.fill(&path, console)?;
        let kernels: Vec<_> = Kernel::available()
            .filter(|&kernel| console.chosen_kernel().is_none_or(|chosen| chosen == kernel))
            .collect();
        let mut jobs = vec![(Job::PlainJudge, None, 1), (Job::CsvProcess, Some(kernels[0]), 1)];
        for threads in [1, console.threads()].into_iter().take(console.threads()) {
            jobs.push((Job::BareRead, Some(Kernel::best()), threads));
            jobs.extend(kernels.iter().map(|&kernel| (Job::Scan, Some(kernel), threads)));
            jobs.push((Job::SummaryProcess, Some(kernels[0]), threads));
        }
        let rate = |(job, kernel, threads)| Rate {
            job,
            kernel,
            threads,
            boards_per_second: 0.0,
            of_bare_read: 0.0,
            times_plain: 0.0,
        };
        let mut rates: Vec<Rate> = jobs.into_iter().map(rate).collect();
        // The jobs take turns, so that a noisy spell hits them all alike.
        for run in 0..self.runs {
            console.progress(boards * u64::from(run), Some(f64::from(run) / f64::from(self.runs)));
            for rate in rates.iter_mut().filter(|rate| rate.job != Job::CsvProcess || run < 2) {
                let start = Instant::now();
                let done = self.perform(rate, &path, &plain)?.unwrap_or(boards);
                rate.boards_per_second =
                    rate.boards_per_second.max(done as f64 / start.elapsed().as_secs_f64());
            }
        }
        for n in 0..rates.len() {
            let base = |job, threads| {
                rates
                    .iter()
                    .find(|base| (base.job, base.threads) == (job, threads))
                    .map_or(f64::NAN, |base| base.boards_per_second)
            };
            let (bare, plain) = (base(Job::BareRead, rates[n].threads), base(Job::PlainJudge, 1));
            (rates[n].of_bare_read, rates[n].times_plain) =
                (rates[n].boards_per_second / bare, rates[n].boards_per_second / plain);
        }
        let report = Report {
            cpu: cpu(),
            boards,
            bytes: path.metadata()?.len(),
            size: self.size,
            rule: self.rule,
            rates,
        };
        let sink = Sink::open(None)?;
        if self.format == TextOrJson::Json {
            sink.finish_json(&report, console)
        } else {
            sink.finish(report.text(), console)
        }
        .map(|()| Status::Done)
    }

    /// Writes the file, and returns its number of boards and some of them as the plain judge holds them.
    fn fill(&self, path: &Path, console: &Console) -> Result<(u64, Vec<Plain>)> {
        let mut pool: Vec<OwnedBatch> = Vec::new();
        let recipe = Recipe {
            count: POOL.min(self.count),
            size: self.size,
            rule: self.rule,
            seed: 0,
            positions: true,
        };
        recipe.run(console.threads(), |batch| {
            pool.push(batch);
            Ok(())
        })?;
        let (mut writer, mut boards) = (Writer::new(Output::create(path)?)?, 0);
        for batch in pool.iter().cycle() {
            writer.push(batch)?;
            boards += batch.len as u64;
            if boards >= self.count {
                break;
            }
        }
        writer.finish()?.0.commit()?;
        let mut plain = Vec::new();
        for batch in pool.iter().take(8) {
            let stones = batch.lend().boards()?;
            plain.extend((0..batch.len).map(|board| Plain::of(stones.get(board))));
        }
        Ok((boards, plain))
    }

    /// Does a job once. Returns the number of boards, if that is not all of the file.
    fn perform(&self, rate: &Rate, path: &Path, plain: &[Plain]) -> Result<Option<u64>> {
        let (kernel, threads) = (rate.kernel.unwrap_or(Kernel::Portable), rate.threads);
        match rate.job {
            Job::PlainJudge => {
                return Ok(Some(
                    plain.iter().map(|board| black_box(board.judge_position(self.rule))).map(|_| 1).sum(),
                ));
            }
            Job::Scan => drop(black_box(Scan::new([path]).kernel(kernel).threads(threads).summary()?)),
            Job::BareRead => {
                let file = RecordFile::at(path)?;
                let whole = &file.bytes()[..file.bytes().len() / 64 * 64];
                let read = |piece: &[u8]| kernel.bare_read(bytemuck::cast_slice(piece));
                in_order(
                    threads,
                    |submit| whole.chunks(16 << 20).try_for_each(submit),
                    read,
                    |sum| Ok(_ = black_box(sum)),
                )?;
            }
            Job::SummaryProcess | Job::CsvProcess => {
                let mut command = Command::new(std::env::current_exe()?);
                command
                    .args(["judge", "--quiet", "--kernel", kernel.name(), "--threads", &threads.to_string()])
                    .arg(path);
                command.args(if rate.job == Job::CsvProcess {
                    &["--format", "csv"][..]
                } else {
                    &["--summary"]
                });
                if !command.stdout(Stdio::null()).status()?.success() {
                    bail!("`fivescan judge` failed on the benchmark's file");
                }
            }
        }
        Ok(None)
    }
}

fn cpu() -> String {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
    format!("{}, {} cores", model.map_or(std::env::consts::ARCH, |(_, model)| model.trim()), all_threads())
}

impl Report {
    fn text(&self) -> String {
        let row = |rate: &Rate| {
            let job = ["bare read", "scan", "judge --summary", "judge --format csv", "plain judge"]
                [rate.job as usize];
            let (millions, share) = (
                format!("{:.1}", rate.boards_per_second / 1e6),
                format!("{:.0}%", 100.0 * rate.of_bare_read),
            );
            cells![
                job,
                rate.kernel.map_or("", Kernel::name),
                rate.threads,
                millions,
                share,
                format!("{:.1}x", rate.times_plain)
            ]
        };
        let header = cells!["job", "kernel", "threads", "M boards/s", "of bare read", "plain judge"];
        let (boards, megabytes) = (thousands(self.boards), thousands(self.bytes / 1_000_000));
        let rows = table("ll", [header].into_iter().chain(self.rates.iter().map(row)));
        format!(
            "{}\n{boards} boards of {} under {}, {megabytes} MB, checksums on\n\n{rows}",
            self.cpu, self.size, self.rule
        )
    }
}
