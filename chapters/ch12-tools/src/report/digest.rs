//! All that the page will need to know of a run, kept up to date as the entries arrive.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::bounded::{Ledger, Series};
use super::{Entry, Line, Pause};

/// The most initialisations that are kept, of the program's classes and again of the JDK's.
const MOST_CLASSES: usize = 2_000;
/// The most steps that are kept of one method's way through the tiers.
const MOST_STEPS: usize = 16;
/// The most levels of the tree of loaders.
const DEEPEST: usize = 64;
/// The most loaders of one kind that are told apart.
pub(super) const MOST_LOADERS: usize = 100_000;

/// A run, in a space that does not grow with its length.
#[derive(Default)]
pub struct Digest {
    pub(super) program: String,
    pub(super) flags: Vec<String>,
    pub(super) collector: String,
    pub(super) entries: u64,
    /// The time of the last entry.
    pub(super) time: u64,
    /// The heap as the run ended, if it has, and its limit.
    pub(super) end: Option<(Point, u64)>,
    pub(super) heap: Series<Point, 512>,
    /// The heap after each collection of the whole of it, and after the last such.
    pub(super) live: Series<Live, 64>,
    pub(super) last_live: Option<Live>,
    /// The lowest point since a concurrent cycle last finished marking.
    valley: Option<Live>,
    /// All the pauses together.
    pub(super) paused: Total,
    pub(super) pauses: Ledger<String, Total>,
    /// The bytes of each age, and the threshold that they led to.
    pub(super) ages: Series<([u64; 16], u64), 64>,
    /// How often the threshold was lowered.
    pub(super) crowded: u64,
    pub(super) regions: Series<(u64, String), 32>,
    pub(super) troubles: Ledger<String, u64>,
    /// By message and place.
    pub(super) out_of_memory: Ledger<(String, Option<String>), u64>,
    /// By the kinds of a loader's ancestors and of itself, so that their order is that of a tree.
    pub(super) loaders: Ledger<Vec<String>, Loaders>,
    pub(super) unloaded: u64,
    /// The program's, then the JDK's.
    pub(super) initialized: [Initialized; 2],
    /// The program's, then the JDK's.
    pub(super) methods: [Ledger<String, Journey>; 2],
    /// By place and reason.
    pub(super) deoptimized: Ledger<(String, String), u64>,
    /// By the lock's class, and place.
    pub(super) locks: Ledger<(String, Option<String>), Total>,
}

// ANCHOR: point
/// One pause, or several that have been merged.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub time: u64,
    pub before: u64,
    pub after: u64,
    pub committed: u64,
    pub length: u64,
    pub is_full: bool,
}

impl Point {
    /// Keeps the extremes. An average would hide the one pause that somebody is looking for.
    fn merge(self, later: Point) -> Point {
        let longest = if later.length > self.length { later } else { self };
        let (before, after) = (self.before.max(later.before), self.after.min(later.after));
        Point { before, after, committed: later.committed, ..longest }
    }
}
// ANCHOR_END: point

/// The bytes in use at some time.
#[derive(Clone, Copy)]
pub(super) struct Live {
    pub bytes: u64,
    pub committed: u64,
    pub time: u64,
    /// How much of that time the program had had for itself.
    pub worked: u64,
}

/// Some lengths of time.
#[derive(Clone, Copy, Default)]
pub(super) struct Total {
    pub count: u64,
    pub sum: u64,
    pub longest: u64,
}

impl Total {
    fn add(&mut self, length: u64) {
        self.count += 1;
        self.sum = self.sum.saturating_add(length);
        self.longest = self.longest.max(length);
    }
}

/// The loaders of one kind that have parents of one kind.
#[derive(Default)]
pub(super) struct Loaders {
    /// The hash of each one's name.
    pub seen: FxHashSet<u64>,
    pub classes: u64,
}

/// The first classes to be initialised: when, which, by what instruction and where.
#[derive(Default)]
pub(super) struct Initialized {
    pub first: Vec<(u64, String, Option<String>, Option<String>)>,
    pub count: u64,
}

/// What the compilers did with one method.
#[derive(Default)]
pub(super) struct Journey {
    pub steps: Vec<(u64, Step)>,
    pub count: usize,
    pub highest: u8,
    /// How often it has lost its tier 4 code.
    pub setbacks: u64,
}

pub(super) enum Step {
    Compiled { tier: u8, is_loop: bool },
    Skipped { tier: u8, why: String },
    Withdrawn,
}

impl Digest {
    /// Takes account of one entry.
    pub fn add(&mut self, Line { time, entry }: Line) {
        (self.entries, self.time) = (self.entries + 1, self.time.max(time));
        match entry {
            Entry::Start { program, flags } => (self.program, self.flags) = (program, flags),
            Entry::Collector { name } => self.collector = name,
            Entry::Loaded { loaders, .. } => self.add_class(&loaders[..loaders.len().min(DEEPEST)]),
            Entry::Initialized { class, jdk, instruction, at } => {
                let Initialized { first, count } = &mut self.initialized[usize::from(jdk)];
                first.extend((first.len() < MOST_CLASSES).then_some((
                    time,
                    class,
                    instruction,
                    at,
                )));
                *count += 1;
            }
            Entry::Unloaded { .. } => self.unloaded += 1,
            Entry::Pause(pause) => self.add_pause(time, pause),
            Entry::Ages { bytes, threshold, most, .. } => {
                self.crowded += u64::from(threshold < most);
                self.ages.push((bytes, threshold), |_, later| later);
            }
            Entry::Regions { map } => self.regions.push((time, map), |_, later| later),
            Entry::Trouble { what } => self.troubles.update(what, |count| *count += 1),
            Entry::Compiled { method, jdk, tier, loop_bci } => {
                let step = Step::Compiled { tier, is_loop: loop_bci.is_some() };
                self.add_step(method, jdk, time, step);
            }
            Entry::Skipped { method, jdk, tier, why } => {
                self.add_step(method, jdk, time, Step::Skipped { tier, why });
            }
            Entry::Withdrawn { method, jdk, tier: 4 } => {
                self.add_step(method, jdk, time, Step::Withdrawn);
            }
            // A lower tier's code is withdrawn as a matter of course, when there is better.
            Entry::Withdrawn { .. } => {}
            Entry::Deoptimized { at, reason, times } => {
                self.deoptimized.update((at, reason), |sum| *sum = sum.saturating_add(times));
            }
            Entry::Contended { class, at, waited } => {
                self.locks.update((class, at), |total| total.add(waited));
            }
            Entry::OutOfMemory { message, at } => {
                self.out_of_memory.update((message, at), |count| *count += 1);
            }
            Entry::End { used, committed, max } => {
                let (before, after) = (used, used);
                let point = Point { time, before, after, committed, length: 0, is_full: false };
                self.end = Some((point, max));
            }
        }
    }

    fn add_pause(&mut self, time: u64, pause: Pause) {
        let Pause { kind, cause, length, before, after, committed } = pause;
        let is_full = kind == "Full";
        self.heap.push(Point { time, before, after, committed, length, is_full }, Point::merge);
        self.paused.add(length);
        // ANCHOR: live
        // What a young collection leaves includes all the old generation's garbage. A concurrent
        // cycle frees that between pauses, so we take the lowest point from one cycle to the next.
        let worked = time.saturating_sub(self.paused.sum);
        let now = Live { bytes: after, committed, time, worked };
        let lowest = self.valley.map(|it| if now.bytes < it.bytes { now } else { it });
        let (live, valley) = match kind.as_str() {
            "Full" => (Some(now), None),
            "Remark" => (lowest, Some(now)),
            _ => (None, lowest),
        };
        (self.valley, self.last_live) = (valley, live.or(self.last_live));
        live.into_iter().for_each(|sample| self.live.push(sample, |earlier, _| earlier));
        // ANCHOR_END: live
        let title = cause.map(|cause| format!("{kind} ({cause})")).unwrap_or(kind);
        self.pauses.update(title, |total| total.add(length));
    }

    fn add_class(&mut self, loaders: &[String]) {
        // A loader that is not one of the JDK's has its identity hash after its name.
        let kind = |name: &String| name.rsplit_once(" @").map_or(&**name, |it| it.0).to_owned();
        let kinds: Vec<_> = loaders.iter().rev().map(kind).collect();
        let mut note = |depth: usize, classes: u64| {
            self.loaders.update(kinds[..depth].to_vec(), |it| {
                if it.seen.len() < MOST_LOADERS {
                    it.seen.insert(FxBuildHasher.hash_one(loaders.get(loaders.len() - depth)));
                }
                it.classes += classes;
            });
        };
        (0..=kinds.len()).for_each(|depth| note(depth, (depth == kinds.len()).into()));
    }

    fn add_step(&mut self, method: String, jdk: bool, time: u64, step: Step) {
        self.methods[usize::from(jdk)].update(method, |journey| {
            match step {
                Step::Compiled { tier, .. } => journey.highest = journey.highest.max(tier),
                Step::Withdrawn => journey.setbacks += 1,
                Step::Skipped { .. } => {}
            }
            journey.steps.extend((journey.count < MOST_STEPS).then_some((time, step)));
            journey.count += 1;
        });
    }

    /// A length of time, as a percentage of the run.
    pub(super) fn share(&self, length: u64) -> f64 {
        100.0 * length as f64 / self.time.max(1) as f64
    }
}
