//! A scan, and how to set one up.

use std::{
    collections::BTreeSet,
    io::Read,
    ops::ControlFlow,
    path::{Path, PathBuf},
};

use super::{
    Aliases,
    held::View,
    input::{Input, OneTimeReader},
};
use crate::{
    error::{Error, Hint, Result, bail},
    formats::ReadOptions,
    kernel::Kernel,
    parallel::thread_count,
    record::Judge,
    search::Filter,
    tactics::Solver,
};

/// Something that happens during a [`Scan`].
#[derive(Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A record or a file could not be read, or a record could not be written.
    Error(&'a Error),
    /// Something was passed over, assumed or guessed. Each kind is told once, at the end.
    Note(&'a str),
    /// More records have been handled.
    #[non_exhaustive]
    Progress {
        /// How many so far, whether or not they passed the filter.
        records: u64,
        /// The share of the input that they are, from 0 to 1, where that is known.
        share: Option<f64>,
    },
}

type Listener<'a> = Box<dyn Fn(Event<'_>) -> ControlFlow<()> + 'a>;

/// One of several shares of the inputs.
#[derive(Clone, Copy)]
pub(super) struct Shard {
    /// From 0.
    pub index: usize,
    pub count: usize,
}

/// A pass over records in any of the known formats, compressed or in archives.
///
/// Say what to read, give any [options and filters](Self::with), and then call one of the jobs:
///
/// | to get | call |
/// |---|---|
/// | each record | [`for_each`](Self::for_each), [`try_for_each`](Self::try_for_each), [`nth`](Self::nth) |
/// | each verdict, in bulk | [`write_rows`](Self::write_rows), [`write_outcomes`](Self::write_outcomes) |
/// | a part of a sorted list | [`page`](Self::page) |
/// | your own result, on every core | [`fold`](Self::fold), [`fold_in_parts`](Self::fold_in_parts) |
/// | totals | [`summary`](Self::summary), [`statistics`](Self::statistics), [`tally`](Self::tally) |
/// | who is stronger, and which openings are fair | [`head_to_head`](Self::head_to_head), [`follow_match`](Self::follow_match), [`book_openings`](Self::book_openings) |
/// | the games that reach a position | any job, after [`filter`](Self::filter) |
/// | what was played from there | [`next_moves`](Self::next_moves) |
/// | forced wins, and where each game was lost | [`analyze`](Self::analyze), [`review`](Self::review) |
/// | the results of unfinished games | [`prove`](Self::prove), and then [`fold_with_proofs`](Self::fold_with_proofs) |
/// | each position of each game | [`positions`](Self::positions), [`position_batches`](Self::position_batches), [`write_positions`](Self::write_positions) |
/// | each game once | [`unique`](Self::unique), [`write_unique`](Self::write_unique) |
/// | a file | [`write`](Self::write) |
///
/// Results keep the order of the input, and are the same for any kernel and any number of threads.
///
/// A record file is mapped into memory, so no program may change or shorten it during a scan. Replacing it by a
/// rename, as fivescan does, is safe.
///
/// ```
/// use fivescan::{Outcome, Rule, Scan};
///
/// let summary = Scan::new(["data/games.jsonl"]).rule(Rule::Standard).summary()?;
/// assert!(summary.count(Outcome::Black) > 0 && summary.errors() == 0);
/// # Ok::<(), fivescan::Error>(())
/// ```
pub struct Scan<'a> {
    pub(super) inputs: Vec<Input<'a>>,
    /// The input options as they were given, for a shard's fingerprint.
    pub(super) given: BTreeSet<(&'static str, String)>,
    pub(super) options: ReadOptions,
    pub(super) view: View,
    pub(super) shard: Option<Shard>,
    pub(super) judge: Judge,
    pub(super) filter: Filter,
    pub(super) prover: Option<Solver>,
    pub(super) journal: Option<PathBuf>,
    pub(super) threads: usize,
    pub(super) memory: Option<usize>,
    pub(super) listener: Option<Listener<'a>>,
    pub(super) hint_words: fn(Hint) -> String,
}

impl<'a> Scan<'a> {
    /// A scan of files, folders and archives; `-` is standard input. It runs on all cores, and judges each
    /// record under its own rule. One that names none is judged if every rule gives it the same verdict. The others
    /// are left out of a job that needs verdicts, and one error at its end tells of them all.
    pub fn new(inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        Self::of(inputs.into_iter().map(|path| Input::at(path.as_ref())).collect())
    }

    /// A scan of a file that is in memory. `name` is the source of its records, and its extension helps to tell
    /// the format, as a file's would.
    ///
    /// ```
    /// let scan = fivescan::Scan::from_bytes("game.sgf", b"(;GM[4]SZ[15];B[hh];W[ii])");
    /// assert_eq!(scan.summary()?.records(), 1);
    /// # Ok::<(), fivescan::Error>(())
    /// ```
    pub fn from_bytes(name: impl Into<String>, bytes: &'a [u8]) -> Self {
        Self::of(vec![Input::Bytes { name: name.into(), bytes }])
    }

    /// As [`Self::from_bytes`], from a stream. Only one job can be run on it. Zip, Parquet and record files cannot
    /// be read from front to back, so they are first copied to a temporary file.
    pub fn from_reader(name: impl Into<String>, reader: impl Read + 'a) -> Self {
        Self::of(vec![Input::Reader { name: name.into(), reader: OneTimeReader::new(reader) }])
    }

    pub(super) fn of(inputs: Vec<Input<'a>>) -> Self {
        Self {
            inputs,
            given: BTreeSet::new(),
            options: ReadOptions::default(),
            view: View::default(),
            shard: None,
            judge: Judge::new(Kernel::best()),
            filter: Filter::new(),
            prover: None,
            journal: None,
            threads: thread_count(0),
            memory: None,
            listener: None,
            hint_words: |hint| hint.to_string(),
        }
    }

    /// Takes only the records that pass `filter`, in every job. It replaces the filters given so far.
    #[must_use]
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// Leaves out, with an error, every record that has no rule, even if its verdict needs none. It is for programs
    /// that look for threats or forbidden points. [`Self::analyze`] and [`Self::review`] do so by themselves.
    #[must_use]
    pub fn require_rule(mut self) -> Self {
        self.judge.requires_rule = true;
        self
    }

    /// The filter that it has.
    pub fn current_filter(&self) -> &Filter {
        &self.filter
    }

    /// Renames players, for the filter and for every job. The option `alias` adds to these.
    #[must_use]
    pub fn aliases(mut self, aliases: Aliases) -> Self {
        self.view.aliases = aliases;
        self
    }

    /// Gives records without their tags and annotations, which spares reading those. The jobs that only count do
    /// so by themselves.
    #[must_use]
    pub fn skip_annotations(mut self) -> Self {
        self.view.skips_annotations = true;
        self
    }

    /// Expects the input of the cờ caro exercise, which settles layouts of a grid that would be ambiguous.
    #[must_use]
    pub fn caro_exercise(mut self) -> Self {
        self.options.caro_exercise = true;
        self
    }

    /// The number of threads that parse and judge; 0 is one per core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: thread_count(threads), ..self }
    }

    /// Has [`Self::unique`] and [`Self::write_unique`] keep within about this many bytes, with the same result. They then
    /// read the input twice, and keep its moves in the system's temporary folder meanwhile. Call it after [`Self::threads`],
    /// as it may lower their number.
    ///
    /// # Errors
    /// If that is less than 32 MiB.
    pub fn memory(self, bytes: u64) -> Result<Self> {
        /// Only a quarter of it goes to the thread's batches.
        const FOR_EACH_THREAD: usize = 32 << 20;
        let bytes = usize::try_from(bytes).unwrap_or(usize::MAX);
        if bytes < FOR_EACH_THREAD {
            bail!(Limit, "{bytes} bytes of memory are less than the limit of 32 MiB");
        }
        Ok(Self { memory: Some(bytes), threads: self.threads.min(bytes / FOR_EACH_THREAD), ..self })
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
    pub fn shard(self, index: usize, count: usize) -> Result<Self> {
        if index >= count {
            bail!("there is no shard {index} among {count}, counting from 0");
        }
        Ok(Self { shard: Some(Shard { index, count }), ..self })
    }

    /// Tells `listener` of each [`Event`], on the calling thread; it may stop the scan with `Break`.
    ///
    /// Without a listener, a scan fails at the first record that it cannot read. With one, it reports the
    /// error and goes on to the other records.
    #[must_use]
    pub fn on_event(self, listener: impl Fn(Event<'_>) -> ControlFlow<()> + 'a) -> Self {
        Self { listener: Some(Box::new(listener)), ..self }
    }

    /// Has notes give their hints in a program's own words, such as the names of its options.
    #[must_use]
    pub fn hint_words(self, hint_words: fn(Hint) -> String) -> Self {
        Self { hint_words, ..self }
    }
}

impl std::fmt::Debug for Scan<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Scan")
            .field("inputs", &self.inputs)
            .field("rules", &self.judge.rules)
            .finish_non_exhaustive()
    }
}
