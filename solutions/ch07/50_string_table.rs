//! # Project: a string table
//!
//! The chapter's table has buckets and chains. Yours has one flat array and no links at all, which
//! makes finding simpler and forgetting harder. Use no `HashMap`, and keep no copy of any text.

// SOLUTION 4
use std::hash::{BuildHasher, RandomState};

// END
// SOLUTION 1
use ch03_runtime::Slot;
// END
use ch03_runtime::prelude::*;
use ch03_runtime::seam::StringTable;
use ch03_runtime::string::Candidate;
// SOLUTION 3
use ch03_runtime::thread::World;
// END
use ch07_strings::Text;
// SOLUTION 1
use parking_lot::Mutex;
// END

/// A hash function. The tests supply it, so that they can choose which texts collide.
pub type Hash = fn(seed: u64, text: &Text<'_>) -> usize;

// SOLUTION 1
/// Your table.
pub struct Table(Mutex<Places>);
// STARTER
// /// Your table.
// pub struct Table {}
// END

impl Table {
    /// An empty table with `size` places, which is a power of two.
    pub fn new(size: usize, hash: Hash) -> Table {
        // SOLUTION 1
        Table(Mutex::new(Places {
            entries: vacant(size),
            hash,
            seed: 0,
            // SOLUTION 2
            count: 0,
            // END
            // SOLUTION 4
            reseeded_at: 0,
            // END
        }))
        // STARTER
        // todo!("make {size} places, and keep {hash:?}")
        // END
    }

    /// What is in each place, for the tests to look at.
    pub fn places<'t>(&self, t: &'t Thread) -> Vec<Option<Ref<'t>>> {
        // SOLUTION 1
        self.0.lock().entries.iter().map(|entry| entry.as_ref()?.string.get(t)).collect()
        // STARTER
        // todo!("list the strings, as thread {} sees them", t.id())
        // END
    }
}

impl StringTable for Table {
    fn intern(&self, t: &mut Thread, candidate: Candidate<'_>) -> Result<Handle> {
        // SOLUTION 1
        // SOLUTION 5
        if let Some(found) = self.0.lock().find(t, &Text::of_candidate(t, candidate)) {
            return Ok(found.keep_alive().handle());
        }
        // Anything may happen to the table during this call, so nothing learnt above is kept.
        let string = candidate.to_object(t)?;
        let mut places = self.0.lock();
        if let Some(winner) = places.find(t, &Text::of(t.object(string))) {
            return Ok(winner.keep_alive().handle());
        }
        // STARTER
        // let mut places = self.0.lock();
        // if let Some(found) = places.find(t, &Text::of_candidate(t, candidate)) {
        //     return Ok(found.handle());
        // }
        // let string = candidate.to_object(t)?;
        // END
        places.add(t.object(string));
        Ok(string)
        // STARTER
        // todo!("intern {candidate:?} for thread {}", t.id())
        // END
    }
    // SOLUTION 3

    fn sweep(&self, world: &World<'_>, visit: &mut dyn FnMut(&Slot)) {
        let places = &mut *self.0.lock();
        // No search has ever gone past this place, so none that we mend will need to.
        let start = places.entries.iter().position(Option::is_none).expect("half are vacant");
        for index in places.path(start) {
            let Some(entry) = places.entries[index].take() else { continue };
            visit(&entry.string);
            match entry.string.get(world.current()) {
                Some(_) => _ = places.put(entry),
                None => places.count -= 1,
            }
        }
    }
    // END
}
// SOLUTION 1

/// Invariant: there is no vacant place between an entry's home and where it is.
struct Places {
    entries: Vec<Option<Entry>>,
    hash: Hash,
    seed: u64,
    // SOLUTION 2
    count: usize,
    // END
    // SOLUTION 4
    /// The size that the table had when it last took a new seed.
    reseeded_at: usize,
    // END
}

struct Entry {
    hash: usize,
    string: Slot,
}

fn vacant(size: usize) -> Vec<Option<Entry>> {
    (0..size).map(|_| None).collect()
}

impl Places {
    /// Every index, from the home of this hash and round the end.
    fn path(&self, hash: usize) -> impl Iterator<Item = usize> + use<> {
        let size = self.entries.len();
        (0..size).map(move |step| hash.wrapping_add(step) % size)
    }

    fn find<'t>(&self, t: &'t Thread, text: &Text<'_>) -> Option<Ref<'t>> {
        let hash = (self.hash)(self.seed, text);
        (self.path(hash).map_while(|index| self.entries[index].as_ref()))
            .filter(|entry| entry.hash == hash)
            .filter_map(|entry| entry.string.get(t))
            .find(|&string| Text::of(string) == *text)
    }

    /// Puts an entry in the first vacant place on its path, and says how many it went past.
    fn put(&mut self, entry: Entry) -> usize {
        let mut path = self.path(entry.hash).enumerate();
        let (passed, index) = path.find(|&(_, at)| self.entries[at].is_none()).expect("a vacancy");
        self.entries[index] = Some(entry);
        passed
    }

    fn add(&mut self, string: Ref<'_>) {
        // SOLUTION 2
        self.count += 1;
        if 2 * self.count > self.entries.len() {
            self.rebuild(2 * self.entries.len());
        }
        // END
        let entry =
            Entry { hash: (self.hash)(self.seed, &Text::of(string)), string: Slot::default() };
        // SAFETY: a `Ref` is current, and the slot is in the table before the next safepoint.
        unsafe { entry.string.store(Some(string.oop())) };
        // SOLUTION 4
        if self.put(entry) >= 100 && self.reseeded_at != self.entries.len() {
            self.reseed(string.thread());
        }
        // STARTER
        // self.put(entry);
        // END
    }
    // SOLUTION 2

    fn rebuild(&mut self, size: usize) {
        for entry in std::mem::replace(&mut self.entries, vacant(size)).into_iter().flatten() {
            self.put(entry);
        }
    }
    // END
    // SOLUTION 4

    fn reseed(&mut self, t: &Thread) {
        (self.seed, self.reseeded_at) = (RandomState::new().hash_one(()), self.entries.len());
        for entry in self.entries.iter_mut().flatten() {
            let string = entry.string.get(t).expect("`sweep` leaves no empty slot");
            entry.hash = (self.hash)(self.seed, &Text::of(string));
        }
        self.rebuild(self.entries.len());
    }
    // END
}
// END

#[path = "../../exercises/ch07/tests/50_string_table.rs"]
mod tests;
