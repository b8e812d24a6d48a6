//! The table itself: looking up without a lock, adding under one, and rebuilding when the entries
//! run out or most of them have died.
//!
//! Invariant: nobody reaches a safepoint while holding the writer's lock. So a thread may wait
//! for it without declaring itself safe, and it is always free when the world has stopped.

use std::any::Any;

use ch03_runtime::seam::StringTable;
use ch03_runtime::string::Candidate;
use ch03_runtime::thread::World;
use ch03_runtime::{Handle, Ref, Result, Slot, Thread};
use foldhash::quality::RandomState;
use parking_lot::Mutex;

use crate::chains::{Chains, Entry};
use crate::event::Rebuilt;
use crate::published::Published;
use crate::{STRING_TABLE_SIZE, Statistics, Text};

// ANCHOR: table
/// The interned strings.
pub struct Table {
    chains: Published<Chains>,
    /// Different in each run, so that nobody can prepare texts that collide.
    seed: RandomState,
    writer: Writer,
}

/// The lock, and the number of entries in use. Every addition writes here, so it has a cache
/// line to itself, away from what the readers need.
#[repr(align(128))]
struct Writer(Mutex<usize>);
// ANCHOR_END: table

impl StringTable for Table {
    // ANCHOR: intern
    fn intern(&self, t: &mut Thread, candidate: Candidate<'_>) -> Result<Handle> {
        let text = Text::of_candidate(t, candidate);
        let hash = text.hash_with(&self.seed);
        if let Some(found) = self.chains.read(t).find(t, hash, &text) {
            return Ok(found.handle());
        }
        let string = candidate.to_object(t)?; // a safepoint: from here on, `text` is unusable
        Ok(self.add(t.object(string), hash).handle())
    }
    // ANCHOR_END: intern

    // ANCHOR: sweep
    fn sweep(&self, world: &World<'_>, visit: &mut dyn FnMut(&Slot)) {
        let (t, used) = (world.current(), &mut *self.writer.0.lock());
        let mut alive = 0;
        for entry in self.chains.read(t).entries(*used) {
            visit(&entry.string);
            alive += usize::from(entry.string.get(t).is_some());
        }
        if 2 * alive < *used {
            // A program that needed this much room since the last time will probably do so again.
            self.rebuild(t, used, *used);
        }
        // SAFETY: we have finished reading, and no other method calls this one.
        unsafe { self.chains.reclaim(world) };
    }
    // ANCHOR_END: sweep
}

impl Table {
    /// A table with no room at all. The flags have not been read yet, so the first string to
    /// arrive gives it its size.
    pub(crate) fn new() -> Table {
        let chains = Published::new(Chains::new(0));
        Table { chains, seed: RandomState::default(), writer: Writer(Mutex::new(0)) }
    }

    /// The VM's table, if it is this chapter's.
    pub fn of(t: &Thread) -> Option<&'static Table> {
        (&*t.vm.strings as &dyn Any).downcast_ref()
    }

    /// The interned string with this text, if there is one.
    pub fn find<'t>(&self, t: &'t Thread, text: &Text<'_>) -> Option<Ref<'t>> {
        self.chains.read(t).find(t, text.hash_with(&self.seed), text)
    }

    /// Measures the table. Entries whose strings have died are left out.
    pub fn statistics(&self, t: &Thread) -> Statistics {
        let used = self.writer.0.lock();
        let chains = self.chains.read(t);
        let strings = living(t, chains.entries(*used));
        Statistics::of(chains.size(), strings.map(|(hash, string)| (chains.bucket(hash), string)))
    }

    // ANCHOR: add
    /// Adds a string that was missing a moment ago, and returns whichever is now in the table.
    fn add<'t>(&self, string: Ref<'t>, hash: u32) -> Ref<'t> {
        let (t, text) = (string.thread(), Text::of(string));
        let used = &mut *self.writer.0.lock();
        let chains = self.chains.read(t);
        if let Some(winner) = chains.find(t, hash, &text) {
            return winner;
        }
        if *used == chains.size() {
            self.rebuild(t, used, 2 * living(t, chains.entries(*used)).count());
        }
        // SAFETY: `sweep` visits the first `used` entries of the latest chains.
        unsafe { self.chains.read(t).add(*used, hash, string) };
        *used += 1;
        string
    }
    // ANCHOR_END: add

    // ANCHOR: rebuild
    /// Moves the living to new chains with at least this much room. The caller has the lock.
    #[cold]
    fn rebuild(&self, t: &Thread, used: &mut usize, room: usize) {
        let old = self.chains.read(t);
        let new = Chains::new(STRING_TABLE_SIZE.get().buckets_for(room));
        let mut count = 0;
        for (hash, string) in living(t, old.entries(*used)) {
            // SAFETY: these become the latest chains before the next safepoint.
            unsafe { new.add(count, hash, string) };
            count += 1;
        }
        let event =
            Rebuilt { from: old.size(), to: new.size(), kept: count, dropped: *used - count };
        *used = count;
        self.chains.replace(new);
        t.vm.emit(|| event);
    }
    // ANCHOR_END: rebuild
}

/// The hashes and the strings of the entries that have not been cleared.
fn living<'t>(t: &'t Thread, entries: &[Entry]) -> impl Iterator<Item = (u32, Ref<'t>)> {
    entries.iter().filter_map(|entry| Some((entry.hash(), entry.string.get(t)?)))
}
