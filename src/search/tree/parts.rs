//! A table that is too large for the processor's cache, and that many threads add to.
//!
//! It is cut into parts that do fit. What is added to a part waits until there is so much that fetching the part pays.

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(super) const PARTS: usize = 64;

pub(super) trait Part {
    type Item;

    fn add(&mut self, item: Self::Item);
}

pub(super) struct Parts<P: Part>(Vec<Mutex<Waiting<P>>>);

struct Waiting<P: Part> {
    part: P,
    items: Vec<P::Item>,
}

impl<P: Part> Waiting<P> {
    fn flush(&mut self) {
        self.items.drain(..).for_each(|item| self.part.add(item));
    }
}

pub(super) fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<P: Part> Parts<P> {
    const MOST_WAITING_BYTES: usize = 1 << 19;

    pub fn new(empty: impl Fn() -> P) -> Self {
        Self((0..PARTS).map(|_| Mutex::new(Waiting { part: empty(), items: Vec::new() })).collect())
    }

    /// Each of `all` goes to the part that `split` names for it.
    pub fn add<T>(&self, all: Vec<T>, split: impl Fn(T) -> (usize, P::Item)) {
        let mut items: [Vec<P::Item>; PARTS] =
            std::array::from_fn(|_| Vec::with_capacity(2 * all.len() / PARTS));
        all.into_iter().map(split).for_each(|(part, item)| items[part].push(item));
        for (waiting, items) in self.0.iter().zip(items) {
            let mut waiting = locked(waiting);
            waiting.items.extend(items);
            if size_of_val(&waiting.items[..]) >= Self::MOST_WAITING_BYTES {
                waiting.flush();
            }
        }
    }

    /// The sum of a figure of each part, without what still waits.
    pub fn sum(&self, figure: impl Fn(&P) -> usize) -> usize {
        self.0.iter().map(|waiting| figure(&locked(waiting).part)).sum()
    }

    pub fn finish(self) -> impl Iterator<Item = P> {
        self.0.into_iter().map(|waiting| {
            let mut waiting = waiting.into_inner().unwrap_or_else(PoisonError::into_inner);
            waiting.flush();
            waiting.part
        })
    }
}
