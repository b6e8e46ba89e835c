//! The jobs that follow games down from a position: the opening tree, and the comparison of two collections.

use super::{
    Scan,
    held::HeldBatch,
    input::Input,
    matches::words_of,
    run::{Grain, Pass, Reach},
};
use crate::{
    error::Result,
    record::RawRecords,
    search::{
        CommonPositions, Comparison, Filter, Novelties, OpeningTree, PositionCounters, TreeCounter,
        TreeCounts, TreeSettings,
    },
};

impl Scan<'_> {
    /// The whole tree below a position, with symmetries and transpositions merged. Each node has the figures that
    /// [`Self::next_moves`] gives at its position, and boards of one size are counted as there. The tree's root takes the
    /// place of any position in the filter.
    ///
    /// ```
    /// use fivescan::{Scan, search::TreeSettings};
    ///
    /// let settings = TreeSettings::new("h8".parse()?, 2)?.min_games(3);
    /// let tree = Scan::new(["data/games.jsonl"]).opening_tree(&settings)?;
    /// assert_eq!((&*tree.root.moves[0].position, tree.root.moves[0].games), ("h8 h9", 12));
    /// # Ok::<(), fivescan::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the root does not fit the board, the tree is too large, or as [`Self::on_event`] says.
    pub fn opening_tree(&self, settings: &TreeSettings) -> Result<OpeningTree> {
        let games = Games::of(self, settings)?;
        let counters = PositionCounters::new(settings.min_games, games.bytes());
        games.add_to(&counters)?;
        let counts = games.count(&counters.finish())?;
        let mut tree = OpeningTree::of(&counts, settings, counts.size(settings, self.options.size))?;
        tree.filter = words_of(&self.filter.without_position());
        Ok(tree)
    }

    /// Where these games play a move much more or less often than those of `other`, or score differently with it; and
    /// the first move of each that `other` has never seen. The depth and the fewest games, of both collections together,
    /// hold only for the differences.
    ///
    /// # Errors
    /// As [`Self::opening_tree`], or if this scan has more than 10 million moves.
    pub fn compare(&self, other: &Scan, settings: &TreeSettings) -> Result<Comparison> {
        let (own, others) = (Games::of(self, settings)?, Games::of(other, settings)?);
        let counters =
            PositionCounters::new(settings.min_games, own.bytes().zip(others.bytes()).map(|(a, b)| a + b));
        own.add_to(&counters)?;
        others.add_to(&counters)?;
        let common = counters.finish();
        let (own_counts, other_counts) = (own.count(&common)?, others.count(&common)?);
        let size = own_counts.size(settings, self.options.size);
        let mut comparison = Comparison::of([&own_counts, &other_counts], settings, size)?;
        drop((common, own_counts, other_counts));

        let (judge, mut novelties) = (&self.judge, Novelties::default());
        let add = |part: &mut Novelties, _: &HeldBatch, records: &RawRecords, numbers: &[usize]| {
            let results = judge.results(records, numbers.iter().copied(), None);
            let games = numbers.iter().zip(results).filter_map(|(&number, result)| Some((number, result?)));
            part.add(&settings.root, size, records, games)
        };
        own.read(Reading::Quiet, add, |part| novelties.merge(part))?;
        let see = |(): &mut (), _: &HeldBatch, records: &RawRecords, numbers: &[usize]| {
            novelties.see(&settings.root, records, numbers.iter().copied());
            Ok(())
        };
        others.read(Reading::Quiet, see, Ok)?;
        comparison.novelties = novelties.finish();
        comparison.filter = words_of(&self.filter.without_position());
        Ok(comparison)
    }
}

/// The games of a scan that may come by a position of a tree, to be read several times.
struct Games<'a> {
    scan: &'a Scan<'a>,
    settings: &'a TreeSettings,
    filter: Filter,
    /// In place of inputs that can be read only once.
    copy: Option<[Input<'a>; 1]>,
}

/// Only one reading tells the errors and the notes.
#[derive(PartialEq)]
enum Reading {
    Quiet,
    Telling,
}

impl<'a> Games<'a> {
    fn of(scan: &'a Scan<'a>, settings: &'a TreeSettings) -> Result<Self> {
        scan.options.size.map_or(Ok(()), |size| settings.root.check_fits(size))?;
        let mut filter = scan.filter.without_position();
        // A game can come by a position below the root without coming by the root, but not without its stones.
        if !settings.root.stones().is_empty() {
            filter = filter.position(settings.root.clone().among_other_stones());
        }
        Ok(Self { scan, settings, filter, copy: scan.copy_if_streamed()?.0 })
    }

    fn inputs(&self) -> &[Input<'a>] {
        self.copy.as_ref().map_or(&self.scan.inputs, |copy| copy)
    }

    fn bytes(&self) -> Option<u64> {
        self.inputs().iter().map(Input::length).sum()
    }

    /// `add` gets the numbers of the games in each batch.
    fn read<Part: Default + Send>(
        &self,
        reading: Reading,
        add: impl Fn(&mut Part, &HeldBatch, &RawRecords, &[usize]) -> Result<()> + Sync,
        mut deliver: impl FnMut(Part) -> Result<()>,
    ) -> Result<()> {
        let (judge, filter) = (&self.scan.judge, &self.filter);
        let add_batch = |part: &mut Part, held: HeldBatch| {
            let Some((records, found)) = filter.played(judge, &held.lend()?)? else { return Ok(()) };
            add(part, &held, &records, &found.into_iter().map(|(number, _)| number).collect::<Vec<_>>())
        };
        let is_repeated = reading == Reading::Quiet;
        let pass = Pass {
            inputs: self.inputs(),
            is_repeated,
            frees_pages: true,
            ..self.scan.pass(Grain::Fine, Reach::Bare)
        };
        self.scan.run(pass, &add_batch, &mut deliver).map(|_| ())
    }

    fn add_to(&self, counters: &PositionCounters) -> Result<()> {
        let settings = self.settings;
        let add = |(): &mut (), _: &HeldBatch, records: &RawRecords, numbers: &[usize]| {
            counters.add(settings, records, numbers.iter().copied());
            Ok(())
        };
        if counters.is_selective() { self.read(Reading::Quiet, add, Ok) } else { Ok(()) }
    }

    fn count(&self, common: &CommonPositions) -> Result<TreeCounts> {
        let (judge, filter) = (&self.scan.judge, &self.filter);
        let counter = TreeCounter::new(self.settings, common);
        let add = |(): &mut (), held: &HeldBatch, records: &RawRecords, numbers: &[usize]| {
            let results = judge.results(records, numbers.iter().copied(), held.known_outcomes());
            let side_in = filter.sides_in(records);
            let game = |(&number, result): (&usize, Option<_>)| {
                let side = side_in.as_ref().and_then(|side_in| side_in(number));
                Some((number, judge.rules.of(records.flags.get(number)), result?, side))
            };
            counter.add(records, numbers.iter().zip(results).filter_map(game));
            Ok(())
        };
        self.read(Reading::Telling, add, |()| counter.check_room())?;
        Ok(counter.finish())
    }
}
