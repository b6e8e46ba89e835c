//! From inputs to batches to results, in parallel and in order. Every command is a fold over batches.

mod fold;
mod ordered;
mod pack;
mod summary;
mod tables;
mod task;
mod walk;

use std::{
    ops::ControlFlow,
    path::{Path, PathBuf},
};

pub(crate) use fold::Grain;
pub(crate) use ordered::in_order;
pub(crate) use pack::copy;
pub use summary::Summary;

use crate::{
    board::Size,
    error::{Error, Result, bail, quoted},
    formats::{Format, Hints},
    kernel::Kernel,
    record::{Batch, Judge, Judged, OwnedBatch, Record},
    rules::Rule,
};

/// Something that happens during a [`Scan`].
#[derive(Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A record or a file could not be read.
    Error(&'a Error),
    /// Something was passed over, assumed or guessed. Each kind is told once, at the end.
    Note(&'a str),
    /// More records have been handled.
    #[non_exhaustive]
    Progress {
        /// How many so far.
        records: u64,
        /// The share of the input that they are, from 0 to 1, where that is known.
        share: Option<f64>,
    },
}

type Listener<'a> = Box<dyn Fn(Event<'_>) -> ControlFlow<()> + 'a>;

/// A pass over files, folders and archives in any of the known formats; `-` is standard input.
///
/// Results keep the order of the input, and are the same for any kernel and any number of threads.
///
/// ```
/// use fivescan::{Outcome, Rule, Scan};
///
/// let summary = Scan::new(["data/games.jsonl"]).rule(Rule::Standard).summary()?;
/// assert!(summary.count(Outcome::Black) > 0 && summary.errors() == 0);
/// # Ok::<(), fivescan::Error>(())
/// ```
pub struct Scan<'a> {
    inputs: Vec<PathBuf>,
    pub(crate) hints: Hints,
    pub(crate) judge: Judge,
    pub(crate) threads: usize,
    shard: Option<(usize, usize)>,
    listener: Option<Listener<'a>>,
}

impl<'a> Scan<'a> {
    /// A scan of `inputs` on all cores, with each record under its own rule, or else under freestyle.
    pub fn new(inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        Self {
            inputs: inputs.into_iter().map(|input| input.as_ref().into()).collect(),
            hints: Hints::default(),
            judge: Judge::new(None, Kernel::best()),
            threads: all_threads(),
            shard: None,
            listener: None,
        }
    }

    /// Judges every record under `rule`, whatever it says itself.
    #[must_use]
    pub fn rule(mut self, rule: impl Into<Option<Rule>>) -> Self {
        self.judge.rule = rule.into();
        self
    }

    /// The size of records that state none, in place of 15×15.
    #[must_use]
    pub fn size(mut self, size: impl Into<Option<Size>>) -> Self {
        self.hints.size = size.into();
        self
    }

    /// Reads every file as `format`, in place of detecting it.
    #[must_use]
    pub fn format(mut self, format: impl Into<Option<Format>>) -> Self {
        self.hints.format = format.into();
        self
    }

    /// The encoding of text that is not Unicode, by a label such as `gbk` or `windows-1251`.
    ///
    /// # Errors
    /// If no encoding has that label.
    pub fn encoding(mut self, label: &str) -> Result<Self> {
        let label = match label.to_ascii_lowercase().replace('_', "-").as_str() {
            "cp932" => "shift-jis".into(),
            "cp936" => "gbk".into(),
            "cp949" => "euc-kr".into(),
            "cp950" => "big5".into(),
            "latin-1" => "latin1".into(),
            _ => label.to_owned(),
        };
        self.hints.encoding = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        if self.hints.encoding.is_none() {
            bail!("{} is no encoding; try gbk, big5, shift_jis, euc-kr or windows-1252", quoted(label));
        }
        Ok(self)
    }

    /// The number of threads that parse and judge; 0 is one per core.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = if threads == 0 { all_threads() } else { threads.min(ordered::MOST_THREADS) };
        self
    }

    /// Uses `kernel` in place of the fastest. The scan fails if the CPU lacks it.
    #[must_use]
    pub fn kernel(mut self, kernel: Kernel) -> Self {
        self.judge.kernel = kernel;
        self
    }

    /// Takes only share `index`, from 0, of `count` shares that together hold every record once. A record
    /// file is split by ranges of chunks; other files go whole to one share each, in turn.
    ///
    /// # Errors
    /// If `index` is not less than `count`.
    pub fn shard(mut self, index: usize, count: usize) -> Result<Self> {
        if index >= count {
            bail!("there is no shard {index} among {count}, counting from 0");
        }
        self.shard = Some((index, count));
        Ok(self)
    }

    /// Tells `listener` of each [`Event`], on the calling thread; it may stop the scan with `Break`.
    ///
    /// Without a listener, a scan fails at the first record that it cannot read. With one, it reports the
    /// error and goes on to the other records.
    #[must_use]
    pub fn on_event(mut self, listener: impl Fn(Event<'_>) -> ControlFlow<()> + 'a) -> Self {
        self.listener = Some(Box::new(listener));
        self
    }

    /// Calls `each` with every record's row, in order, on the calling thread.
    ///
    /// ```
    /// fivescan::Scan::new(["data/games.jsonl"]).for_each(|row| {
    ///     println!("game {}: {}", row.index(), row.verdict().outcome);
    /// })?;
    /// # Ok::<(), fivescan::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::on_event`] says.
    pub fn for_each(&self, mut each: impl FnMut(Record<'_>)) -> Result<()> {
        let judge = &self.judge;
        let add = |part: &mut Vec<(OwnedBatch, _, _)>, batch: &Batch| {
            let judged = judge.judge(batch)?;
            part.extend(copy(batch, None)?.map(|copy| (copy, judged.verdicts, judged.findings)));
            Ok(())
        };
        let deliver = |part: Vec<(OwnedBatch, _, _)>| {
            for (batch, verdicts, findings) in part {
                let records = batch.lend().records()?;
                Judged { judge, records, verdicts, findings }.rows().for_each(&mut each);
            }
            Ok(())
        };
        self.fold(Grain::Fine, &add, &mut { deliver }).map(drop)
    }
}

impl std::fmt::Debug for Scan<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Scan")
            .field("inputs", &self.inputs)
            .field("rule", &self.judge.rule)
            .finish_non_exhaustive()
    }
}

pub(crate) fn all_threads() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
