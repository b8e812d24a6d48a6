//! A concurrent cycle: marking the old objects on a thread of the collector's own.
//!
//! The program goes on changing references meanwhile, and could hide a white object behind a black
//! one. Preventing that is each collector's own affair. What is here is the rest: the thread, its
//! safepoints, and calling a cycle off.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};

use ch03_runtime::thread::{Parker, World};
use ch03_runtime::{Oop, Thread, Vm};
use ch08_gc_algorithms::CLASS_UNLOADING;
use ch08_gc_algorithms::bitmap::Bitmaps;
use ch08_gc_algorithms::event::{GC, Millis, Title};
use ch08_gc_algorithms::gang::{Gang, NEVER, Shelves};
use ch08_gc_algorithms::mark::Marker;
use ch08_gc_algorithms::plan::{Log, Plan, usual_soft_policy};
use ch08_gc_algorithms::trace::Trace;
use parking_lot::Mutex;

use crate::CLASS_UNLOADING_WITH_CONCURRENT_MARK;
use crate::parallel::concurrent_threads;

/// A thread of the collector's own, which is started when it is first needed.
#[derive(Default)]
pub(crate) struct Daemon {
    wake: Parker,
    started: OnceLock<bool>,
}

impl Daemon {
    /// Starts the thread if need be, and says whether there is one. It runs `work` at each wake.
    pub(crate) fn exists(
        &'static self,
        vm: &'static Vm,
        mut work: impl FnMut(&mut Thread) + Send + 'static,
    ) -> bool {
        let serve = move |t: &mut Thread| {
            t.exempt_from_stress();
            loop {
                t.blocking(|| self.wake.park(None));
                t.scope(&mut work);
            }
        };
        *self.started.get_or_init(|| vm.spawn::<()>(None, serve).is_ok())
    }

    pub(crate) fn wake(&self) {
        self.wake.unpark();
    }
}

/// A collector that has concurrent cycles.
pub(crate) trait Concurrent: Plan + Sized {
    fn cycles(&self) -> &Cycles;
    fn bitmaps(&self) -> &Bitmaps;
    /// Whether an object is among those that a cycle marks.
    fn is_old(&self, object: Oop) -> bool;
    /// Does all of a cycle after its first pause. `None` means that it was called off.
    fn run(&self, cycle: &mut Cycle<'_, Self>) -> Option<()>;

    /// A marker for one thread, with the world stopped.
    fn marker(&self) -> Marker<'_, impl Fn(Oop) -> bool> {
        let grey = self.cycles().grey.worker(0, NEVER);
        Marker::new(self.bitmaps().marks(), grey, |object| self.is_old(object), false)
    }
}

/// The state that a collector's cycles share.
pub(crate) struct Cycles {
    /// The objects that have been marked and not yet scanned.
    pub(crate) grey: Shelves,
    gang: Gang,
    daemon: Daemon,
    is_active: AtomicBool,
    /// How many times a cycle has been called off.
    cancellations: AtomicUsize,
    next: Mutex<Option<(Trace, Log, usize)>>,
    /// How long the last whole cycle took.
    last: Mutex<Option<Duration>>,
}

impl Cycles {
    pub(crate) fn new() -> Cycles {
        let gang = Gang::new(concurrent_threads());
        let (daemon, is_active, cancellations, next, last) = Default::default();
        Cycles { grey: Shelves::new(&gang), gang, daemon, is_active, cancellations, next, last }
    }

    /// Whether the thread is at work, so that no other cycle can start.
    pub(crate) fn is_active(&self) -> bool {
        self.is_active.load(SeqCst)
    }

    pub(crate) fn last_duration(&self) -> Option<Duration> {
        *self.last.lock()
    }

    /// Calls off any cycle, because objects are about to move. The world must be stopped.
    pub(crate) fn cancel(&self) {
        self.cancellations.fetch_add(1, SeqCst);
    }
}

/// A new trace of the old objects.
pub(crate) fn old_trace(t: &Thread) -> Trace {
    let unloads = CLASS_UNLOADING.get() && CLASS_UNLOADING_WITH_CONCURRENT_MARK.get();
    Trace::new(t, usual_soft_policy(t.vm), unloads)
}

/// Starts a cycle, unless one is active or no thread can be had. `first_pause` turns the first
/// objects grey. The world must be stopped.
pub(crate) fn start<P: Concurrent>(
    plan: &'static P,
    world: &World<'_>,
    first_pause: impl FnOnce(&Trace, Log),
) {
    let (cycles, vm) = (plan.cycles(), world.current().vm);
    if cycles.is_active() || !cycles.daemon.exists(vm, |t| serve(plan, t)) {
        return;
    }
    let (trace, log) = (old_trace(world.current()), Log::begin(vm));
    cycles.is_active.store(true, SeqCst);
    first_pause(&trace, log);
    *cycles.next.lock() = Some((trace, log, cycles.cancellations.load(SeqCst)));
    cycles.daemon.wake();
}

fn serve<P: Concurrent>(plan: &P, t: &mut Thread) {
    let (cycles, started) = (plan.cycles(), Instant::now());
    let Some((trace, log, cancellations)) = cycles.next.lock().take() else { return };
    let mut cycle = Cycle { plan, t, trace, log, cancellations };
    match cycle.breathe().and_then(|()| plan.run(&mut cycle)) {
        Some(()) => *cycles.last.lock() = Some(started.elapsed()),
        None => log.say(GC, || "Concurrent Mark Abort".into()),
    }
    cycles.grey.clear();
    cycles.is_active.store(false, SeqCst);
}

/// One cycle, on the collector's thread.
pub(crate) struct Cycle<'c, P> {
    plan: &'c P,
    t: &'c mut Thread,
    pub(crate) trace: Trace,
    log: Log,
    cancellations: usize,
}

impl<P: Concurrent> Cycle<'_, P> {
    // ANCHOR: breathe
    /// A safepoint. After `None`, every address that the cycle has is stale.
    pub(crate) fn breathe(&mut self) -> Option<()> {
        self.t.poll();
        (self.plan.cycles().cancellations.load(SeqCst) == self.cancellations).then_some(())
    }
    // ANCHOR_END: breathe

    /// Does a step of the cycle while the program runs, and logs its start and its end.
    pub(crate) fn phase(
        &mut self,
        tags: &'static str,
        name: &str,
        work: impl FnOnce(&mut Self) -> Option<()>,
    ) -> Option<()> {
        let started = Instant::now();
        self.log.say(tags, || name.into());
        work(self)?;
        self.log.say(tags, || format!("{name} {}", Millis(started.elapsed())));
        Some(())
    }

    // ANCHOR: mark
    /// Scans grey objects until there are none, stopping whenever the world must.
    pub(crate) fn mark(&mut self) -> Option<()> {
        let (plan, cycles) = (self.plan, self.plan.cycles());
        while !cycles.grey.is_empty() {
            let (trace, must_stop) = (&self.trace, self.t.poll_probe());
            let forks = cycles.gang.run((), move |index, _| {
                let grey = cycles.grey.worker(index, &must_stop);
                let is_old = |object| plan.is_old(object);
                let mut marker = Marker::new(plan.bitmaps().marks(), grey, is_old, true);
                let mut fork = trace.fork();
                fork.drain(&mut marker);
                fork
            });
            forks.into_iter().for_each(|fork| self.trace.join(fork));
            self.breathe()?;
        }
        Some(())
    }
    // ANCHOR_END: mark

    /// Stops the world for `work`, unless the cycle has been called off by then.
    pub(crate) fn stop<R>(&mut self, work: impl FnOnce(&World<'_>, Log) -> Option<R>) -> Option<R> {
        let (cycles, log, expected) = (self.plan.cycles(), self.log, self.cancellations);
        let is_on = || cycles.cancellations.load(SeqCst) == expected;
        self.t.stop_the_world(|world| is_on().then(|| work(world, log))?)
    }

    /// Takes the trace, to finish it.
    pub(crate) fn take_trace(&mut self) -> Trace {
        let fork = self.trace.fork();
        std::mem::replace(&mut self.trace, fork)
    }
}

/// The title of a pause that is a step in a cycle.
pub(crate) fn step(kind: &'static str) -> Title {
    Title { kind, cause: None }
}
