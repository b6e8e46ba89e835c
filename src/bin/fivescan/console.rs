//! The options of every subcommand, and standard error with its messages and the progress bar.

use std::{
    cell::{Cell, RefCell},
    io::{IsTerminal, Write},
    time::{Duration, Instant},
};

use fivescan::{Event, Kernel, printable};
use indicatif::{ProgressBar, ProgressStyle};

use crate::{failure::Failure, render::numbers::counted};

const BAR_STEPS: u64 = 1000;
/// A quicker command shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(300);

#[derive(clap::Args)]
#[command(next_help_heading = "Everywhere", next_display_order = 900)]
pub struct Global {
    /// The number of threads [default: one per core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(0..=1024))]
    pub threads: Option<u16>,
    /// The instruction set to judge with
    #[arg(long, global = true, default_value = "auto", value_parser = ["auto", "avx512", "avx2", "neon", "portable"])]
    pub kernel: String,
    /// Print no notes or progress, only results and errors
    #[arg(long, short, global = true)]
    pub quiet: bool,
}

pub struct Console {
    global: Global,
    /// The name of the subcommand.
    pub command: String,
    quiet: Cell<bool>,
    /// When the bar may appear; `None` if it never may.
    bar_from: Cell<Option<Instant>>,
    bar: RefCell<Option<ProgressBar>>,
    errors: Cell<u64>,
    /// The records read so far, once a scan has said.
    records: Cell<Option<u64>>,
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

impl Console {
    pub fn new(global: Global, command: &str) -> Self {
        Self {
            quiet: Cell::new(global.quiet),
            global,
            command: command.into(),
            bar_from: Cell::new(std::io::stderr().is_terminal().then(|| Instant::now() + BAR_DELAY)),
            bar: RefCell::new(None),
            errors: Cell::new(0),
            records: Cell::new(None),
        }
    }

    pub fn threads(&self) -> usize {
        self.global.threads.filter(|&threads| threads > 0).map_or_else(cores, usize::from)
    }

    pub fn kernel(&self) -> Kernel {
        self.chosen_kernel().unwrap_or_else(Kernel::best)
    }

    /// `None` for `auto`.
    pub fn chosen_kernel(&self) -> Option<Kernel> {
        self.global.kernel.parse().ok()
    }

    pub fn be_quiet(&self) {
        self.quiet.set(true);
    }

    pub fn errors(&self) -> u64 {
        self.errors.get()
    }

    pub fn records_read(&self) -> u64 {
        self.records.get().unwrap_or(0)
    }

    /// Whether the inputs gave errors and not one record.
    pub fn has_only_errors(&self) -> bool {
        self.errors() > 0 && self.records.get() == Some(0)
    }

    fn say(&self, label: &str, message: &str) {
        let line = format!("{label}: {}\n", printable(message));
        // If standard error is gone there is nobody to tell.
        self.above_progress(|| drop(std::io::stderr().write_all(line.as_bytes())));
    }

    /// Has the bar make way while `write` prints whole lines.
    pub fn above_progress<T>(&self, write: impl FnOnce() -> T) -> T {
        match &*self.bar.borrow() {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    /// Reports an error, which makes the exit status say so.
    pub fn error(&self, failure: impl Into<Failure>) {
        self.errors.set(self.errors() + 1);
        self.say("error", &failure.into().to_string());
    }

    pub fn note(&self, note: &str) {
        if !self.quiet.get() {
            self.say("note", note);
        }
    }

    pub fn event(&self, event: &Event) {
        match *event {
            Event::Error(error) => self.error(error),
            Event::Note(note) => self.note(note),
            Event::Progress { records, share, .. } => self.progress(records, share),
            _ => {}
        }
    }

    pub fn progress(&self, records: u64, share: Option<f64>) {
        self.records.set(Some(records));
        if self.quiet.get() || self.bar_from.get().is_none_or(|from| Instant::now() < from) {
            return;
        }
        let mut bar = self.bar.borrow_mut();
        let bar = bar.get_or_insert_with(|| new_bar(share.is_some()));
        bar.set_position((share.unwrap_or(0.0) * BAR_STEPS as f64) as u64);
        bar.set_message(counted(records, "record"));
    }

    /// Takes the bar away for good, before results are printed where it may be.
    pub fn end_progress(&self) {
        self.bar_from.set(None);
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }
}

fn new_bar(knows_the_end: bool) -> ProgressBar {
    let template =
        if knows_the_end { "{bar:32} {percent:>3}%  {msg}, {eta} left" } else { "{spinner} {msg}" };
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(BAR_STEPS).with_style(style)
}
