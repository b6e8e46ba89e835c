//! A batch on its way between threads.

use std::{
    cell::{Cell, OnceCell},
    sync::Arc,
};

use super::Aliases;
use crate::{
    error::Result,
    record::{Batch, Column, DateOrder, Detail, KnownOutcomes, OwnedBatch},
    store::RecordFile,
};

/// What a job sees of every batch, be it parsed or mapped.
#[derive(Clone, Default)]
pub(super) struct View {
    pub skips_annotations: bool,
    /// Whether rounds and ratings are read all the same.
    pub keeps_table_tags: bool,
    /// The event of records that have none.
    pub event: String,
    /// Likewise, the date.
    pub date: String,
    pub date_order: Option<DateOrder>,
    pub aliases: Aliases,
    /// As in [`Pass`](super::run::Pass).
    pub frees_pages: bool,
}

/// A batch that can go from a worker to the calling thread without being copied.
pub(super) struct HeldBatch {
    content: Content,
    view: Arc<View>,
    /// As in [`Batch::new_names`], once the batch has been lent.
    new_names: OnceCell<Vec<Option<String>>>,
}

pub(super) enum Content {
    Parsed(Box<OwnedBatch>),
    Chunk {
        file: Arc<RecordFile>,
        number: usize,
        /// As in [`Batch::unverified`], once the chunk has been lent. No column is then verified twice.
        unverified: Option<[Option<u32>; Column::COUNT]>,
    },
}

impl Drop for HeldBatch {
    fn drop(&mut self) {
        if self.view.frees_pages
            && let Content::Chunk { file, number, .. } = &self.content
        {
            file.free_pages_up_to(*number);
        }
    }
}

impl HeldBatch {
    pub fn new(content: Content, view: Arc<View>) -> Self {
        Self { content, view, new_names: OnceCell::new() }
    }

    /// The place of its first record, if it is in a database.
    pub fn first_place(&self) -> Option<u64> {
        let Content::Chunk { file, number, .. } = &self.content else { return None };
        Some(file.first_place? + file.records_before(*number))
    }

    pub fn known_outcomes(&self) -> Option<&KnownOutcomes> {
        let Content::Chunk { file, number, .. } = &self.content else { return None };
        file.outcomes.get(*number)
    }

    /// Lends the batch to `job`, and remembers which columns that has verified.
    pub fn with<T>(&mut self, job: impl FnOnce(&Batch) -> Result<T>) -> Result<T> {
        let batch = self.lend()?;
        let done = job(&batch);
        let still_unverified = batch.unverified.map(Cell::into_inner);
        if let Content::Chunk { unverified, .. } = &mut self.content {
            *unverified = Some(still_unverified);
        }
        done
    }

    pub fn lend(&self) -> Result<Batch<'_>> {
        let mut batch = match &self.content {
            Content::Parsed(batch) => batch.lend(),
            Content::Chunk { file, number, .. } => file.batch(*number)?,
        };
        if let Content::Chunk { unverified: Some(unverified), .. } = &self.content {
            batch.unverified = unverified.map(Cell::new);
        }
        let has_players = batch.has_column(Column::BlackPlayer) || batch.has_column(Column::WhitePlayer);
        if self.view.skips_annotations && !(self.view.keeps_table_tags && has_players) {
            batch.hide_entries();
        }
        batch.fallbacks[Detail::Event as usize] = &self.view.event;
        batch.fallbacks[Detail::Date as usize] = &self.view.date;
        batch.date_order = self.view.date_order;
        if !self.view.aliases.is_empty() {
            let strings = batch.strings()?;
            let rename = |name: &str| self.view.aliases.rename(name).filter(|_| !name.is_empty());
            batch.new_names = self.new_names.get_or_init(|| strings.into_iter().map(rename).collect());
        }
        Ok(batch)
    }
}
