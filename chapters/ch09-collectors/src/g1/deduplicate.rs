//! String deduplication. Two equal strings must stay two objects, since `==` can tell. But nothing
//! can tell whether they share their array of characters, which is most of their size.
//!
//! A pause notes the strings that have lived long enough to matter, and a thread does the rest.

use std::fmt;
use std::hash::BuildHasher;
use std::sync::OnceLock;

use ch03_runtime::event::Event;
use ch03_runtime::prelude::*;
use ch03_runtime::{HandleKind, Oop};
use ch08_gc_algorithms::evacuate::Generation;
use parking_lot::Mutex;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::STRING_DEDUPLICATION_AGE_THRESHOLD;
use crate::cycle::Daemon;

/// The tags of the report on each batch of strings.
pub(crate) const DEDUPLICATION: &str = "stringdedup";
const STRING: &str = "java/lang/String";
static VALUE: KnownField<Handle> = KnownField::new(STRING, "value");

#[derive(Default)]
pub(super) struct Deduplicator {
    class: OnceLock<ClassRef>,
    /// The strings that this pause has noted.
    noted: Mutex<Vec<Oop>>,
    /// Weak handles to the strings that are waiting for the thread.
    waiting: Mutex<Vec<Handle>>,
    daemon: Daemon,
}

impl Deduplicator {
    /// Gets ready for a pause.
    pub(super) fn prepare(&self, t: &Thread) {
        t.vm.boot_loader.dictionary.get(STRING).map(|class| self.class.get_or_init(|| class));
    }

    /// Notes a copied object if it is a string that has just come of age, or been promoted early.
    #[inline]
    pub(super) fn consider(&self, copy: Oop, generation: Generation, age: u32) {
        // SAFETY: the copy is whole.
        if self.class.get() == Some(&unsafe { copy.class() }) {
            let threshold = STRING_DEDUPLICATION_AGE_THRESHOLD.get();
            if age as usize == threshold
                || (age as usize) < threshold && generation == Generation::Old
            {
                self.noted.lock().push(copy);
            }
        }
    }

    /// Hands the noted strings to the thread, at the end of a pause.
    pub(super) fn hand_over(&'static self, t: &Thread) {
        let (noted, mut table) = (std::mem::take(&mut *self.noted.lock()), Table::default());
        if noted.is_empty() || !self.daemon.exists(t.vm, move |t| self.work(t, &mut table)) {
            return;
        }
        let count = t.local_count();
        self.waiting.lock().extend(noted.into_iter().map(|string| {
            // SAFETY: nothing has moved since the string was noted.
            let string = unsafe { Ref::from_bits(t, Oop::encode(Some(string))) };
            t.duplicate(string.into(), HandleKind::Weak)
        }));
        t.release_locals(count);
        self.daemon.wake();
    }

    fn work(&self, t: &mut Thread, table: &mut Table) {
        let waiting = std::mem::take(&mut *self.waiting.lock());
        let mut report = Deduplicated { inspected: waiting.len(), strings: 0, bytes: 0 };
        for string in waiting {
            if let Some(bytes) = t.scope(|t| table.share(t, string)) {
                (report.strings, report.bytes) = (report.strings + 1, report.bytes + bytes);
            }
            t.delete(string);
            t.poll();
        }
        table.purge(t);
        t.vm.emit(|| report);
    }
}

/// Weak handles to the arrays that strings should share, by the hash of their contents.
#[derive(Default)]
struct Table {
    arrays: FxHashMap<u64, Handle>,
    size_after_purge: usize,
}

impl Table {
    // ANCHOR: share
    /// Gives a string the table's array, and returns the size of the one that it no longer needs.
    fn share(&mut self, t: &Thread, string: Handle) -> Option<usize> {
        let own = t.get(string)?.follow(&VALUE)?.handle();
        let bytes = t.bytes(own);
        let entry = self.arrays.entry(FxBuildHasher.hash_one(&bytes)).or_default();
        if t.get(*entry).is_none() {
            t.delete(std::mem::replace(entry, t.duplicate(own, HandleKind::Weak)));
        }
        (!t.same(*entry, own) && t.bytes(*entry) == bytes).then(|| {
            VALUE.set(t, string, *entry);
            t.object(own).size()
        })
    }
    // ANCHOR_END: share

    /// Forgets the arrays that have died, whenever the table has doubled.
    fn purge(&mut self, t: &Thread) {
        if self.arrays.len() > 2 * self.size_after_purge {
            self.arrays.extract_if(|_, it| t.get(*it).is_none()).for_each(|(_, it)| t.delete(it));
            self.size_after_purge = self.arrays.len();
        }
    }
}

struct Deduplicated {
    inspected: usize,
    strings: usize,
    bytes: usize,
}

impl Event for Deduplicated {
    fn tags(&self) -> &'static str {
        DEDUPLICATION
    }
}

impl fmt::Display for Deduplicated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Deduplicated { inspected, strings, bytes } = self;
        write!(f, "Concurrent String Deduplication {strings} of {inspected} strings, {bytes}B")
    }
}
