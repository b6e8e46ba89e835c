mod bare_read;
mod measure;
#[allow(dead_code, unused_imports, reason = "the tests use more of it")]
#[path = "../../../../../reference/mod.rs"]
mod reference;
mod workload;

use std::path::PathBuf;

use fivescan::{Kernel, Rule, Size, files::TemporaryFolder};

use self::{
    measure::{Rate, measure},
    workload::{Job, Kind, Workload},
};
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

/// Measure this machine: games and boards on each kernel, beside a bare read of the same file and the plain judge
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fivescan bench --size 19 --format json")]
pub struct Args {
    /// The boards in their file, at 64 bytes each on 15x15; a file of games has a tenth as many
    #[arg(long, value_name = "N", default_value_t = 20_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// The size of the boards
    #[arg(long, value_name = "N|ROWSxCOLS", default_value = "15")]
    size: Size,
    /// The rule to judge by [default: each rule for games, and standard for boards]
    #[arg(long, ignore_case = true, value_parser = one_of(Rule::ALL, Rule::name))]
    rule: Option<Rule>,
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
    size: Size,
    workloads: Vec<Measured>,
}

#[derive(serde::Serialize)]
struct Measured {
    #[serde(flatten)]
    workload: Workload,
    rates: Vec<Rate>,
}

impl Args {
    pub fn run(self, console: &Console) -> Result<Status> {
        let folder = TemporaryFolder::new_in(self.dir.clone().unwrap_or_else(std::env::temp_dir))?;
        let mut report = Report { cpu: cpu(), size: self.size, workloads: Vec::new() };
        let plan = self.plan();
        let mut done = 0;
        for (number, &(kind, rule, records)) in plan.iter().enumerate() {
            console.progress(done, Some(number as f64 / plan.len() as f64));
            let workload = Workload::new(folder.path(), kind, rule, self.size, records, console.threads())?;
            let jobs = jobs(console, number == 0 || kind == Kind::Boards);
            report.workloads.push(Measured { rates: measure(&workload, jobs, self.runs)?, workload });
            done += records;
        }
        match self.format {
            TextOrJson::Json => Sink::stdout().finish_json(&report, console)?,
            TextOrJson::Text => Sink::stdout().finish(report.as_text(), console)?,
        }
        Ok(Status::Done)
    }

    /// The workloads with their numbers of records: games, with those of renju first, and then boards.
    fn plan(&self) -> Vec<(Kind, Rule, u64)> {
        let mut rules = self.rule.map_or(Rule::ALL.to_vec(), |only| vec![only]);
        rules.sort_by_key(|&rule| rule != Rule::Renju);
        let games = rules.into_iter().map(|rule| (Kind::Games, rule, self.count.div_ceil(10)));
        games.chain([(Kind::Boards, self.rule.unwrap_or(Rule::Standard), self.count)]).collect()
    }
}

/// What to measure: each kernel on one thread, and `in_full` also on all threads, and whole commands.
fn jobs(console: &Console, in_full: bool) -> Vec<Rate> {
    let kernels: Vec<Kernel> =
        console.chosen_kernel().map_or_else(|| Kernel::available().collect(), |only| vec![only]);
    let mut thread_counts = vec![1, if in_full { console.threads() } else { 1 }];
    thread_counts.dedup();
    let mut jobs = vec![Rate::of(Job::PlainJudge, None, 1)];
    for threads in thread_counts {
        jobs.push(Rate::of(Job::BareRead, Some(Kernel::best()), threads));
        jobs.extend(kernels.iter().map(|&kernel| Rate::of(Job::Scan, Some(kernel), threads)));
        if in_full {
            let commands = [Job::SummaryProcess, Job::StatsProcess, Job::CsvProcess];
            jobs.extend(commands.map(|job| Rate::of(job, Some(kernels[0]), threads)));
        }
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
        let tables: Vec<String> = self.workloads.iter().map(Measured::as_text).collect();
        format!("{}; boards of {}, checksums on\n\n{}", self.cpu, self.size, tables.join("\n"))
    }
}

impl Measured {
    fn as_text(&self) -> String {
        let Workload { kind, rule, records, moves, bytes, .. } = self.workload;
        let (noun, with_moves) = match kind {
            Kind::Games => ("games", format!(" of {:.1} moves", moves as f64 / records as f64)),
            Kind::Boards => ("boards", String::new()),
        };
        let header = cells!["job", "kernel", "threads", format!("M {noun}/s"), "of bare read", "plain judge"];
        let rows = self.rates.iter().map(|rate| {
            cells![
                rate.job.title(),
                rate.kernel.map_or("", Kernel::name),
                rate.threads,
                format!("{:.2}", rate.per_second / 1e6),
                format!("{:.0}%", 100.0 * rate.of_bare_read),
                format!("{:.1}x", rate.times_plain),
            ]
        });
        format!(
            "{} {noun}{with_moves} under {rule}, {} MB\n{}",
            thousands(records),
            thousands(bytes / 1_000_000),
            table("ll", [header].into_iter().chain(rows)),
        )
    }
}
