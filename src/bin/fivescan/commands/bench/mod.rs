mod bare_read;
mod measure;
#[path = "../../../../../reference/plain.rs"]
mod plain;

use std::path::PathBuf;

use fivescan::{Kernel, Rule, Size, files::TemporaryFolder};

use self::measure::{Job, Rate, Workload};
use crate::{
    Status,
    args::{TextOrJson, one_of},
    console::{Console, cores},
    failure::Result,
    render::{
        numbers::thousands,
        table::{cells, table},
    },
    sink::Sink,
};

/// Measure this machine: each kernel, beside a bare read of the same file and the plain judge
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fivescan bench --size 19 --format json")]
pub struct Args {
    /// The boards in the file; a 15x15 board takes 64 bytes
    #[arg(long, value_name = "N", default_value_t = 20_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// The size of the boards
    #[arg(long, value_name = "N|ROWSxCOLS", default_value = "15")]
    size: Size,
    /// The rule to judge by
    #[arg(long, ignore_case = true, default_value = "standard", value_parser = one_of(Rule::ALL, Rule::name))]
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
        let folder = TemporaryFolder::new_in(self.dir.unwrap_or_else(std::env::temp_dir))?;
        let workload = Workload::new(folder.path(), self.count, self.size, self.rule, console.threads())?;
        let report = Report {
            cpu: cpu(),
            boards: self.count,
            bytes: workload.bytes()?,
            size: self.size,
            rule: self.rule,
            rates: workload.measure(jobs(console), self.runs, console)?,
        };
        match self.format {
            TextOrJson::Json => Sink::stdout().finish_json(&report, console)?,
            TextOrJson::Text => Sink::stdout().finish(report.as_text(), console)?,
        }
        Ok(Status::Done)
    }
}

/// What to measure, on one thread and on all.
fn jobs(console: &Console) -> Vec<Rate> {
    let kernels: Vec<Kernel> =
        console.chosen_kernel().map_or_else(|| Kernel::available().collect(), |only| vec![only]);
    let mut thread_counts = vec![1, console.threads()];
    thread_counts.dedup();
    let mut jobs = vec![Rate::of(Job::PlainJudge, None, 1), Rate::of(Job::CsvProcess, Some(kernels[0]), 1)];
    for threads in thread_counts {
        jobs.push(Rate::of(Job::BareRead, Some(Kernel::best()), threads));
        jobs.extend(kernels.iter().map(|&kernel| Rate::of(Job::Scan, Some(kernel), threads)));
        jobs.push(Rate::of(Job::SummaryProcess, Some(kernels[0]), threads));
    }
    jobs
}

fn cpu() -> String {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
    format!("{}, {} cores", model.map_or(std::env::consts::ARCH, |(_, model)| model.trim()), cores())
}

impl Report {
    fn as_text(&self) -> String {
        let header = cells!["job", "kernel", "threads", "M boards/s", "of bare read", "plain judge"];
        let rows = self.rates.iter().map(|rate| {
            cells![
                rate.job.title(),
                rate.kernel.map_or("", Kernel::name),
                rate.threads,
                format!("{:.1}", rate.boards_per_second / 1e6),
                format!("{:.0}%", 100.0 * rate.of_bare_read),
                format!("{:.1}x", rate.times_plain),
            ]
        });
        format!(
            "{}\n{} boards of {} under {}, {} MB, checksums on\n\n{}",
            self.cpu,
            thousands(self.boards),
            self.size,
            self.rule,
            thousands(self.bytes / 1_000_000),
            table("ll", [header].into_iter().chain(rows)),
        )
    }
}
