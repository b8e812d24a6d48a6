//! Two collections that stay small however much is put into them.

use std::collections::BTreeMap;

// ANCHOR: series
/// Samples in order, at most `N` of them, where `N` is even. When it is full, each pair of
/// neighbours is merged, and from then on a point stands for twice as many samples.
pub struct Series<T, const N: usize> {
    points: Vec<T>,
    /// A point stands for `1 << halvings` samples.
    halvings: u32,
    count: u64,
}

impl<T: Clone, const N: usize> Series<T, N> {
    /// Adds a sample. `merge` makes one point of an earlier and a later one.
    pub fn push(&mut self, sample: T, merge: fn(T, T) -> T) {
        if self.count == (N as u64) << self.halvings {
            let pairs = self.points.as_chunks().0.iter().cloned();
            self.points = pairs.map(|[earlier, later]| merge(earlier, later)).collect();
            self.halvings += 1;
        }
        let unfinished = self.points.pop_if(|_| !self.count.is_multiple_of(1 << self.halvings));
        self.points.push(match unfinished {
            Some(point) => merge(point, sample),
            None => sample,
        });
        self.count += 1;
    }
    // ANCHOR_END: series

    /// The points.
    pub fn points(&self) -> &[T] {
        &self.points
    }

    /// How many samples there have been.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// How many of them each point stands for.
    pub fn stride(&self) -> u64 {
        1 << self.halvings
    }
}

impl<T, const N: usize> Default for Series<T, N> {
    fn default() -> Self {
        Series { points: Vec::new(), halvings: 0, count: 0 }
    }
}

/// A map that takes no new keys once it is large, and counts the times that it refused.
pub(super) struct Ledger<K, V> {
    pub rows: BTreeMap<K, V>,
    pub refused: u64,
}

impl<K: Ord, V: Default> Ledger<K, V> {
    const MOST: usize = 20_000;

    pub fn update(&mut self, key: K, change: impl FnOnce(&mut V)) {
        if self.rows.len() < Self::MOST || self.rows.contains_key(&key) {
            change(self.rows.entry(key).or_default());
        } else {
            self.refused += 1;
        }
    }
}

impl<K, V> Default for Ledger<K, V> {
    fn default() -> Self {
        Ledger { rows: BTreeMap::new(), refused: 0 }
    }
}
