//! The running totals that every tool reads: classes, collections and compilations.
//!
//! They are kept by one more [`Sink`] of the VM's events. It asks for five kinds only, none of
//! them frequent, so a program that nobody is watching pays next to nothing.

use std::any::{Any, TypeId};
use std::io::{self, Write};
use std::sync::OnceLock;
use std::time::{Duration, SystemTime};

use ch02_classloader::LoadedClass;
use ch03_runtime::event::{ClassLoaded, ClassUnloaded, Event, Sink};
use ch03_runtime::{Vm, metaspace, os};
use ch08_gc_algorithms::event::Collected;
use ch11_jit::events::{Compilation, Outcome, Swept};
use parking_lot::{Mutex, MutexGuard};

use crate::memory::{Memory, PauseKind};
use crate::system::{self, Clock};

static STATS: Mutex<Stats> = Mutex::new(Stats::NOTHING_YET);
static VM: OnceLock<&'static Vm> = OnceLock::new();

/// All that has been counted. No thread reaches a safepoint while it has this locked.
pub struct Stats {
    /// The classes that have ever been loaded.
    pub loaded_classes: u64,
    /// Those of them that have been unloaded.
    pub unloaded_classes: u64,
    /// The bytes of Metaspace that unloading has freed.
    pub unloaded_bytes: usize,
    /// The pauses, by [`PauseKind`].
    pub pauses: [Pauses; 3],
    /// The compilers' work.
    pub compilers: Compilers,
    /// The memory as it was when the library had booted.
    pub initial: Option<Memory>,
    /// The tags of the events that a management bean has asked to have printed.
    pub verbose: Vec<&'static str>,
    /// How large Metaspace was when the pause in progress began to unload classes.
    metaspace_before: Option<usize>,
}

/// The pauses of one kind.
#[derive(Clone, Copy)]
pub struct Pauses {
    /// How many there have been.
    pub count: u64,
    /// Their total length.
    pub time: Duration,
    /// The latest.
    pub last: Option<Pause>,
}

/// One pause.
#[derive(Clone, Copy)]
pub struct Pause {
    /// Its kind.
    pub kind: PauseKind,
    /// HotSpot's words for its cause.
    pub cause: &'static str,
    /// The VM's age when it began, and when it ended.
    pub span: [Duration; 2],
    /// The memory before it and after.
    pub memory: [Memory; 2],
}

/// What the compilers have done.
pub struct Compilers {
    /// The compilations that made code.
    pub done: u64,
    /// Those that gave up.
    pub failed: u64,
    /// The bytes in the code cache.
    pub code_bytes: usize,
    /// The latest that made code.
    pub last: Compiled,
    /// The latest that gave up.
    pub last_failed: Compiled,
    /// Each of tier 4's threads, with the processor time that it had used at its last result.
    pub threads: Vec<(u32, Duration)>,
}

/// A compilation, as `jstat` tells of it.
pub struct Compiled {
    /// The class and the method, with a space between.
    pub method: String,
    /// The size of its bytecode.
    pub size: usize,
    /// 1 for a method, 2 for a loop, and 0 if there has been no compilation.
    pub kind: u8,
}

impl Stats {
    const NOTHING_YET: Stats = Stats {
        loaded_classes: 0,
        unloaded_classes: 0,
        unloaded_bytes: 0,
        pauses: [Pauses { count: 0, time: Duration::ZERO, last: None }; 3],
        compilers: Compilers {
            done: 0,
            failed: 0,
            code_bytes: 0,
            last: Compiled { method: String::new(), size: 0, kind: 0 },
            last_failed: Compiled { method: String::new(), size: 0, kind: 0 },
            threads: Vec::new(),
        },
        initial: None,
        verbose: Vec::new(),
        metaspace_before: None,
    };

    /// The totals as they are now.
    pub fn lock() -> MutexGuard<'static, Stats> {
        STATS.lock()
    }

    /// The latest pause of these kinds.
    pub fn last_pause(&self, kinds: &[PauseKind]) -> Option<Pause> {
        let candidates = kinds.iter().filter_map(|&kind| self.pauses[kind as usize].last);
        candidates.max_by_key(|pause| pause.span[1])
    }

    fn add_pause(&mut self, vm: &Vm, event: &Collected) -> Pause {
        let after = Memory::measure(vm, self.compilers.code_bytes);
        let metaspace = self.metaspace_before.take().unwrap_or(after.metaspace);
        self.unloaded_bytes += metaspace.saturating_sub(after.metaspace);
        let (heap, generations) = (event.before, event.generations_before);
        let (kind, end) = (PauseKind::of(event.title), vm.started.elapsed());
        let pause = Pause {
            kind,
            cause: event.title.cause.unwrap_or("No GC"),
            span: [end.saturating_sub(event.pause), end],
            memory: [Memory { heap, generations, metaspace, ..after }, after],
        };
        let all = &mut self.pauses[kind as usize];
        *all = Pauses { count: all.count + 1, time: all.time + event.pause, last: Some(pause) };
        pause
    }
}

impl Compilers {
    /// The processor time that tier 4 has used. Templates take too little to be worth timing.
    pub fn time(&self) -> Duration {
        self.threads.iter().map(|(_, time)| time).sum()
    }

    fn add(&mut self, event: &Compilation) {
        let (count, last) = match event.outcome {
            Outcome::Installed(bytes) => {
                self.code_bytes += bytes;
                (&mut self.done, &mut self.last)
            }
            Outcome::Skipped(_) => (&mut self.failed, &mut self.last_failed),
            Outcome::MadeNotEntrant => return,
        };
        *count += 1;
        let method = event.method;
        last.method.clear();
        last.method.extend([method.class.name(), " ", method.name()]);
        last.size = method.code().map_or(0, |code| code.bytecode.len());
        last.kind = 1 + u8::from(event.loop_bci.is_some());
        if event.tier == 4 {
            // The event comes from the thread that did the work, and that thread does no other.
            let id = os::thread_id();
            self.threads.retain(|it| it.0 != id);
            self.threads.extend(system::cpu_time(id, Clock::Total).map(|time| (id, time)));
        }
    }
}

/// Takes the first measurements. The tools count no pause that was part of the boot.
pub(crate) fn begin(vm: &'static Vm) {
    VM.get_or_init(|| vm);
    let initial = Memory::now(vm);
    Stats::lock().initial = Some(initial);
}

/// When the VM started, in milliseconds since the epoch.
pub(crate) fn start_time(vm: &Vm) -> i64 {
    static START: OnceLock<i64> = OnceLock::new();
    *START.get_or_init(|| {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        now.saturating_sub(vm.started.elapsed()).as_millis() as i64
    })
}

/// The sink that keeps the [`Stats`].
pub(crate) struct Tally;

impl Sink for Tally {
    // ANCHOR: wants
    fn wants(&self, event: TypeId) -> bool {
        event == TypeId::of::<ClassLoaded>()
            || event == TypeId::of::<ClassUnloaded>()
            || event == TypeId::of::<Collected>()
            || event == TypeId::of::<Compilation>()
            || event == TypeId::of::<Swept>()
    }
    // ANCHOR_END: wants

    fn accept(&self, event: &dyn Event) {
        let (mut stats, any, vm) = (Stats::lock(), event as &dyn Any, VM.get());
        if any.is::<ClassLoaded>() {
            stats.loaded_classes += 1;
        } else if any.is::<ClassUnloaded>() {
            stats.unloaded_classes += 1;
            stats.metaspace_before.get_or_insert_with(metaspace::used);
        } else if let Some(compilation) = any.downcast_ref() {
            stats.compilers.add(compilation);
        } else if let Some(&Swept { after, .. }) = any.downcast_ref() {
            stats.compilers.code_bytes = after;
        } else if let (Some(collected), Some(vm)) = (any.downcast_ref(), vm) {
            crate::beans::after_pause(&stats.add_pause(vm, collected), &stats);
        }
        if let Some(vm) = vm.filter(|_| stats.verbose.contains(&event.tags())) {
            drop(stats);
            let (uptime, tags) = (vm.started.elapsed().as_secs_f64(), event.tags());
            _ = writeln!(io::stdout(), "[{uptime:.3}s][info][{tags}] {event}");
        }
    }
}
