//! `-XX:+DetectRaces`: finding pairs of accesses, one of them a write, that happens-before does
//! not order. It does not matter whether they collided in this run.
//!
//! This file has the three things that can happen: a release, an acquire and a plain access.
//! `edges.rs` decides which of them each action of a Java program is.
//!
//! Invariant: a release is recorded before the real action, and an acquire after it. So whenever
//! one thread really hears from another, the clocks agree.

mod clock;
mod edges;
mod history;
mod report;
mod shadow;

use std::io::{self, Write};
use std::sync::LazyLock;

use ch03_runtime::HandleKind;
use ch03_runtime::prelude::*;
pub use clock::{Clock, Epoch};
pub(crate) use edges::watch;
pub use history::{Access, History};
use parking_lot::Mutex;
use report::{Reports, Site, Variable};
use shadow::{Place, Shadow, lasting};

/// The place in a `Thread` object by which its starter's past reaches it.
const START: Place = Place::MAX;

/// Nothing that holds this lock can reach a safepoint.
static DETECTOR: LazyLock<Mutex<Detector>> = LazyLock::new(Mutex::default);

// ANCHOR: detector
#[derive(Default)]
struct Detector {
    threads: Vec<Watched>,
    /// For each lock and each volatile variable, all that has been released into it.
    channels: Shadow<Clock>,
    /// For each plain variable, its latest accesses.
    variables: Shadow<History<Site>>,
    reports: Reports,
}
// ANCHOR_END: detector

struct Watched {
    clock: Clock,
    /// A volatile variable that it was about to read when we last heard from it.
    reading: Option<(Handle, Place)>,
}

/// A thread's index in [`Detector::threads`].
struct Number(usize);

impl Detector {
    /// Brings a thread's clock up to date, and returns its number.
    fn catch_up(&mut self, t: &Thread) -> usize {
        let &Number(me) = t.extensions.get_or_init(|| {
            let mut clock = Clock::default();
            clock.tick(self.threads.len());
            let reading =
                t.java_thread().map(|thread| (lasting(thread, HandleKind::Global), START));
            self.threads.push(Watched { clock, reading });
            Number(self.threads.len() - 1)
        });
        if let Some((object, place)) = self.threads[me].reading.take() {
            t.get(object).inspect(|&object| self.acquire(object, place));
            t.delete(object);
        }
        me
    }

    // ANCHOR: edges
    /// The thread offers its past to whoever acquires from this place later.
    fn release(&mut self, object: Ref<'_>, place: Place) {
        let me = self.catch_up(object.thread());
        self.channels.at(object, place).join(&self.threads[me].clock);
        self.threads[me].clock.tick(me);
    }

    /// The thread takes into its own past all that has been released to this place.
    fn acquire(&mut self, object: Ref<'_>, place: Place) {
        let me = self.catch_up(object.thread());
        if let Some(released) = self.channels.find(object, place) {
            self.threads[me].clock.join(released);
        }
    }
    // ANCHOR_END: edges

    /// Has the thread acquire when we next hear from it, by which time it will have read the place.
    fn acquire_soon(&mut self, object: Ref<'_>, place: Place) {
        let me = self.catch_up(object.thread());
        self.threads[me].reading = Some((lasting(object, HandleKind::Global), place));
    }

    /// The thread comes after all that any thread has done so far.
    fn acquire_everything(&mut self, t: &Thread) {
        let (me, mut all) = (self.catch_up(t), Clock::default());
        for (number, thread) in self.threads.iter_mut().enumerate() {
            all.join(&thread.clock);
            thread.clock.tick(number);
        }
        self.threads[me].clock.join(&all);
    }

    // ANCHOR: access
    /// The thread reads or writes a plain variable.
    fn access(&mut self, object: Ref<'_>, place: Place, variable: Variable, is_write: bool) {
        let me = self.catch_up(object.thread());
        let (clock, history) = (&self.threads[me].clock, self.variables.at(object, place));
        let epoch = clock.epoch(me);
        if history.has(epoch, is_write) {
            return;
        }
        // What a static initialiser does happens before any other thread's use of its class.
        let Some(site) = self.reports.site(object.thread(), me) else { return };
        let access = Access { epoch, is_write, site };
        if let Some(rival) = history.record(access, clock) {
            self.reports.report(variable, [access, rival]);
        }
    }
    // ANCHOR_END: access
}

/// Says how many races there were, if there were any.
pub(crate) fn print_summary(_: &mut Thread) {
    if let count @ 1.. = DETECTOR.lock().reports.count() {
        let plural = if count == 1 { "" } else { "s" };
        _ = writeln!(io::stderr(), "Found {count} data race{plural}");
    }
}
