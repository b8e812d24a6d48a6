//! What all collectors have in common: when to collect, how hard to try, and when to give up.
//!
//! A [`Plan`] knows how to allocate and how to collect. The [`Driver`] makes a whole
//! [`Collector`] of it.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use ch03_runtime::heap::{Barrier, Cause, Generations, Usage};
use ch03_runtime::seam::Collector;
use ch03_runtime::thread::World;
use ch03_runtime::{Oop, Slot, Thread, Vm};

use crate::event::{self, Collected, Detail, Headline, Title};
use crate::trace::Trace;
use crate::{CLASS_UNLOADING, DISABLE_EXPLICIT_GC, GC_A_LOT, GC_A_LOT_INTERVAL, SoftPolicy};
use crate::{USE_GC_OVERHEAD_LIMIT, VERIFY_AFTER_GC, VERIFY_BEFORE_GC, verify};

/// Under stress, one collection in this many is of the whole heap.
const STRESS_FULL_EVERY: usize = 500;
/// We give up after this many whole collections in a row have left the heap all but full.
const FUTILE_LIMIT: usize = 5;

/// One way of organising and collecting the heap.
///
/// # Safety
/// As for [`Collector`].
pub unsafe trait Plan: Send + Sync + 'static {
    // ANCHOR: plan
    /// Its name, for logs.
    fn name(&self) -> &'static str;
    /// Finds a zeroed run of `least` to `wanted` bytes, if that needs no collection.
    fn allocate(&self, least: usize, wanted: usize) -> Option<Range<usize>>;
    /// Collects the whole heap, and tries to leave room for [`Occasion::needed`].
    fn collect_all(&self, occasion: &Occasion<'_>);
    /// How full the heap is.
    fn usage(&self) -> Usage;
    /// The parts of the heap in which there may be objects, for the verifier.
    fn occupied(&self) -> Vec<Range<usize>>;
    // ANCHOR_END: plan

    /// Does something cheaper than [`Plan::collect_all`], or returns false if nothing would help.
    fn collect_some(&'static self, _occasion: &Occasion<'_>) -> bool {
        false
    }

    /// See [`Collector::generations`].
    fn generations(&self) -> Option<Generations> {
        None
    }

    /// See [`Collector::barrier`].
    fn barrier(&self) -> Barrier {
        Barrier::None
    }

    /// Under [`Barrier::Call`], hears of each slot that is about to be overwritten.
    fn before_store(&self, _slot: &Slot) {}

    /// See [`Collector::keep_alive`].
    fn keep_alive(&self, _object: Oop) {}
}

/// What a VM remembers from one collection to the next.
#[derive(Default)]
struct History {
    begun: AtomicU64,
    /// The bytes that were in use after the last pause.
    survived: AtomicUsize,
}

/// The log of one collection.
#[derive(Clone, Copy)]
pub struct Log {
    vm: &'static Vm,
    number: u64,
}

impl Log {
    /// Takes the next number.
    pub fn begin(vm: &'static Vm) -> Log {
        Log { vm, number: vm.extensions.get_or_default::<History>().begun.fetch_add(1, Relaxed) }
    }

    /// Adds a line, which is written only if somebody is listening.
    pub fn say(self, tags: &'static str, text: impl FnOnce() -> String) {
        self.emit(|number| Detail { tags, number, text: text() });
    }

    /// Adds a line that is also a [`Headline`].
    pub fn announce(self, tags: &'static str, text: impl FnOnce() -> String) {
        self.emit(|number| Headline(Detail { tags, number, text: text() }));
    }

    /// Emits an event that is made from the collection's number.
    pub fn emit<E: ch03_runtime::event::Event>(self, make: impl FnOnce(u64) -> E) {
        self.vm.emit(|| make(self.number));
    }

    /// Does `work` with the world stopped, checks the heap if the flags ask, and reports.
    pub fn pause<R>(
        self,
        world: &World<'_>,
        plan: &impl Plan,
        title: Title,
        work: impl FnOnce() -> R,
    ) -> R {
        let (started, before, number) = (Instant::now(), plan.usage(), self.number);
        let generations_before = plan.generations();
        self.say(event::START, || title.to_string());
        world.retire_tlabs();
        if VERIFY_BEFORE_GC.get() {
            verify::insist(world, &plan.occupied(), format_args!("before GC({number})"));
        }
        let result = work();
        if VERIFY_AFTER_GC.get() {
            verify::insist(world, &plan.occupied(), format_args!("after GC({number})"));
        }
        let (after, pause) = (plan.usage(), started.elapsed());
        self.vm.extensions.get_or_default::<History>().survived.store(after.used, Relaxed);
        self.vm.emit(|| Collected { number, title, before, after, generations_before, pause });
        result
    }

    /// Does one step of a collection, and reports how long it took.
    pub fn phase<R>(self, tags: &'static str, name: &str, work: impl FnOnce() -> R) -> R {
        let started = Instant::now();
        let result = work();
        self.say(tags, || format!("{name} {}", event::Millis(started.elapsed())));
        result
    }
}

/// The usual policy for soft references, given the room that the last collection left.
pub fn usual_soft_policy(vm: &Vm) -> SoftPolicy {
    let survived = vm.extensions.get_or_default::<History>().survived.load(Relaxed);
    SoftPolicy::ClearIdle { room: vm.collector.usage().max.saturating_sub(survived) }
}

/// A reason to collect, with the world stopped for it.
pub struct Occasion<'w> {
    /// The stopped world.
    pub world: &'w World<'w>,
    /// Why.
    pub cause: Cause,
    /// The bytes that somebody is waiting for.
    pub needed: usize,
    /// Which soft references to clear.
    pub policy: SoftPolicy,
}

impl<'w> Occasion<'w> {
    /// An occasion with the usual policy for its cause.
    pub fn new(world: &'w World<'w>, cause: Cause, needed: usize) -> Self {
        let policy = match cause {
            Cause::MetaspaceFull => SoftPolicy::ClearAll,
            _ => usual_soft_policy(world.current().vm),
        };
        Occasion { world, cause, needed, policy }
    }

    /// Does one collection of this kind: see [`Log::pause`].
    pub fn pause<R>(&self, plan: &impl Plan, kind: &'static str, work: impl FnOnce(Log) -> R) -> R {
        let log = Log::begin(self.world.current().vm);
        let title = Title { kind, cause: Some(event::describe(self.cause)) };
        log.pause(self.world, plan, title, || work(log))
    }

    /// A trace of the whole heap, which can therefore tell which loaders are dead.
    pub fn whole_trace(&self) -> Trace {
        Trace::new(self.world.current(), self.policy, CLASS_UNLOADING.get())
    }

    /// A trace of part of the heap.
    pub fn partial_trace(&self) -> Trace {
        Trace::new(self.world.current(), self.policy, false)
    }
}

/// A running estimate that follows recent samples, and forgets old ones.
#[derive(Clone, Copy, Debug, Default)]
pub struct Average(Option<f64>);

impl Average {
    /// Takes one more sample into account.
    pub fn add(&mut self, sample: f64) {
        self.0 = Some(self.0.map_or(sample, |mean| 0.7 * mean + 0.3 * sample));
    }

    /// Lowers the estimate as a sample of zero would, if there is an estimate yet.
    pub fn fade(&mut self) {
        if self.0.is_some() {
            self.add(0.0);
        }
    }

    /// The estimate, or `guess` if there has been no sample.
    pub fn or(self, guess: f64) -> f64 {
        self.0.unwrap_or(guess)
    }
}

/// Measures the share of the time that goes in pauses.
#[derive(Debug)]
pub struct Overhead {
    last_end: Instant,
    /// The share, from 0 to 1.
    pub share: Average,
}

impl Default for Overhead {
    fn default() -> Self {
        Overhead { last_end: Instant::now(), share: Average::default() }
    }
}

impl Overhead {
    /// Notes a pause that has just ended, and returns the time since the last one ended.
    pub fn add(&mut self, pause: Duration) -> Duration {
        let period = std::mem::replace(&mut self.last_end, Instant::now()).elapsed();
        self.share.add(pause.div_duration_f64(period.max(pause + Duration::from_nanos(1))));
        period
    }
}

/// The [`Collector`] that runs a [`Plan`].
pub struct Driver<P: 'static> {
    plan: &'static P,
    /// `-XX:+GCALot`: one in this many chances to collect is taken. A pointer that is wrongly kept
    /// across a safepoint does harm only if a collection happens just there, which may be once a
    /// month. This makes it happen every time.
    stress_interval: Option<usize>,
    chances: AtomicUsize,
    futile: AtomicUsize,
}

impl<P: Plan> Driver<P> {
    /// Takes charge of a plan for the life of the process.
    pub fn new(plan: P) -> Driver<P> {
        let stress_interval = GC_A_LOT.get().then(|| GC_A_LOT_INTERVAL.get().max(1));
        let plan = Box::leak(Box::new(plan));
        Driver { plan, stress_interval, chances: 1.into(), futile: 0.into() }
    }

    // ANCHOR: make_room
    /// Collects ever harder until the run can be had. `None` means `OutOfMemoryError`.
    fn make_room(&self, world: &World<'_>, least: usize, wanted: usize) -> Option<Range<usize>> {
        let attempt = || self.plan.allocate(least, wanted);
        // What could never fit is no reason to grow, though soft references must still go first.
        let needed = if least > self.plan.usage().max { 0 } else { least };
        let mut occasion = Occasion::new(world, Cause::AllocationFailure, needed);
        // Another thread may have collected while this one waited for its turn.
        if let Some(run) = attempt() {
            return Some(run);
        }
        if self.plan.collect_some(&occasion)
            && let Some(run) = attempt()
        {
            return Some(run);
        }
        for policy in [occasion.policy, SoftPolicy::ClearAll] {
            occasion.policy = policy;
            self.plan.collect_all(&occasion);
            if !self.is_futile()
                && let Some(run) = attempt()
            {
                return Some(run);
            }
        }
        self.futile.store(0, Relaxed);
        None
    }
    // ANCHOR_END: make_room

    /// Whether the program is doing little but collect. It is kinder to fail than to crawl.
    fn is_futile(&self) -> bool {
        let Usage { used, max, .. } = self.plan.usage();
        if used < max - max / 50 || !USE_GC_OVERHEAD_LIMIT.get() {
            self.futile.store(0, Relaxed);
            return false;
        }
        self.futile.fetch_add(1, Relaxed) >= FUTILE_LIMIT
    }
}

// SAFETY: the plan has made the same promises.
unsafe impl<P: Plan> Collector for Driver<P> {
    fn name(&self) -> &'static str {
        self.plan.name()
    }

    fn allocate(&self, t: &mut Thread, least: usize, wanted: usize) -> Option<Range<usize>> {
        let at_once = self.plan.allocate(least, wanted);
        at_once.or_else(|| t.stop_the_world(|world| self.make_room(world, least, wanted)))
    }

    fn collect(&self, t: &mut Thread, cause: Cause) {
        let whole = match (cause, self.stress_interval) {
            (Cause::Requested, _) if DISABLE_EXPLICIT_GC.get() => return,
            (Cause::MetaspaceGrew, _) if !CLASS_UNLOADING.get() => return,
            (Cause::Stress, interval) => {
                let (chance, interval) =
                    (self.chances.fetch_add(1, Relaxed), interval.unwrap_or(0));
                if !chance.is_multiple_of(interval) {
                    return;
                }
                (chance / interval).is_multiple_of(STRESS_FULL_EVERY)
            }
            (Cause::Requested | Cause::Inspection | Cause::MetaspaceFull, _) => true,
            _ => false,
        };
        t.stop_the_world(|world| {
            let occasion = Occasion::new(world, cause, 0);
            if whole || !self.plan.collect_some(&occasion) {
                self.plan.collect_all(&occasion);
            }
        });
    }

    fn usage(&self) -> Usage {
        self.plan.usage()
    }

    fn generations(&self) -> Option<Generations> {
        self.plan.generations()
    }

    fn wants_stress(&self) -> bool {
        self.stress_interval.is_some()
    }

    fn barrier(&self) -> Barrier {
        self.plan.barrier()
    }

    fn before_store(&self, _: &Thread, _: Oop, slot: &Slot, _: Option<Oop>) {
        self.plan.before_store(slot);
    }

    fn keep_alive(&self, object: Oop) {
        self.plan.keep_alive(object);
    }
}
