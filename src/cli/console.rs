//! Standard error: messages and the progress bar.

use std::{
    cell::{Cell, RefCell},
    io::{IsTerminal, Write},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};

use super::Global;
use crate::{Error, Event, Kernel, formats::escape::visible, render::terminal::counted, scan::all_threads};

pub(super) struct Console {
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

const BAR_STEPS: u64 = 1000;

impl Console {
    pub fn new(global: Global, command: &str) -> Self {
        let bar_from = std::io::stderr().is_terminal().then(|| Instant::now() + Duration::from_millis(300));
        let quiet = global.quiet.into();
        Self {
            global,
            command: command.into(),
            quiet,
            bar_from: bar_from.into(),
            bar: None.into(),
            errors: 0.into(),
            records: None.into(),
        }
    }

    pub fn threads(&self) -> usize {
        self.global.threads.filter(|&threads| threads > 0).map_or_else(all_threads, usize::from)
    }

    pub fn kernel(&self) -> Kernel {
        self.chosen_kernel().unwrap_or_else(Kernel::best)
    }

    pub fn chosen_kernel(&self) -> Option<Kernel> {
        self.global.kernel()
    }

    pub fn be_quiet(&self) {
        self.quiet.set(true);
    }

    pub fn errors(&self) -> u64 {
        self.errors.get()
    }

    /// Whether the inputs gave errors and not one record.
    pub fn has_only_errors(&self) -> bool {
        self.errors() > 0 && self.records.get() == Some(0)
    }

    fn say(&self, label: &str, message: &str) {
        // If standard error is gone there is nobody to tell.
        let say = || drop(std::io::stderr().write_all(format!("{label}: {}\n", visible(message)).as_bytes()));
        self.bar.borrow().as_ref().map_or_else(say, |bar| bar.suspend(say));
    }

    pub fn error(&self, error: &Error) {
        self.errors.set(self.errors() + 1);
        self.say("error", &error.to_string());
    }

    pub fn note(&self, note: &str) {
        if !self.quiet.get() {
            self.say("note", note);
        }
    }

    pub fn wrote(&self, records: u64, path: &std::path::Path) {
        self.note(&format!("wrote {} to {}", counted(records, "record"), path.display()));
    }

    pub fn event(&self, event: &Event) {
        match *event {
            Event::Error(error) => self.error(error),
            Event::Note(note) => self.note(note),
            Event::Progress { records, share } => self.progress(records, share),
        }
    }

    pub fn progress(&self, records: u64, share: Option<f64>) {
        self.records.set(Some(records));
        if self.quiet.get() || self.bar_from.get().is_none_or(|from| Instant::now() < from) {
            return;
        }
        let mut bar = self.bar.borrow_mut();
        let bar = bar.get_or_insert_with(|| {
            let template =
                if share.is_some() { "{bar:32} {percent:>3}%  {msg}, {eta} left" } else { "{spinner} {msg}" };
            ProgressBar::new(BAR_STEPS).with_style(
                ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()),
            )
        });
        bar.set_position((share.unwrap_or(0.0) * BAR_STEPS as f64) as u64);
        bar.set_message(counted(records, "record"));
    }

    /// Takes the bar away for good, before results are printed where it may be.
    pub fn end_progress(&self) {
        self.bar_from.set(None);
        self.bar.take().inspect(ProgressBar::finish_and_clear);
    }
}
