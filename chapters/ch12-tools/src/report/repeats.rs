//! Deoptimisation is the one event that can come a million times a second, when hot code keeps
//! throwing. Spelling out its place each time would cost more than the exception does, so the first
//! at each place is recorded at once, and the rest are counted and recorded in batches.

use ch03_runtime::Frame;
use ch11_jit::events::Deoptimized;
use rustc_hash::FxHashMap;

use super::Entry;

/// How many repeats make an entry.
const BATCH: u64 = 1_000;
/// The most places that are remembered. At any other, each event is an entry.
const MOST: usize = 20_000;

/// The exits that have been seen. A compilation's number is never used again, so a key can't come
/// to mean another method when a class is unloaded.
#[derive(Default)]
pub(super) struct Repeats(FxHashMap<(u32, u32, u16, u8), Exit>);

struct Exit {
    at: String,
    reason: String,
    unrecorded: u64,
}

impl Exit {
    fn take(&mut self) -> Entry {
        let times = std::mem::take(&mut self.unrecorded);
        Entry::Deoptimized { at: self.at.clone(), reason: self.reason.clone(), times }
    }
}

impl Repeats {
    /// Counts an event, and returns an entry if one is due.
    pub fn note(&mut self, event: &Deoptimized) -> Option<Entry> {
        let &Deoptimized { id, trap, method, bci, .. } = event;
        let key = (id, method.bits(), bci, trap as u8);
        if let Some(exit) = self.0.get_mut(&key) {
            exit.unrecorded += 1;
            return (exit.unrecorded == BATCH).then(|| exit.take());
        }
        let (at, reason) = (Frame { method, bci }.to_string(), format!("{trap:?}"));
        let mut exit = Exit { at, reason, unrecorded: 1 };
        let entry = exit.take();
        if self.0.len() < MOST {
            self.0.insert(key, exit);
        }
        Some(entry)
    }

    /// The batches that are not full yet.
    pub fn rest(self) -> impl Iterator<Item = Entry> {
        self.0.into_values().filter(|exit| exit.unrecorded > 0).map(|mut exit| exit.take())
    }
}
