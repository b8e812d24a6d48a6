//! Memory as the tools see it: *pools*, and the *collectors* that manage them.
//!
//! Dashboards and scripts select both by name, so the names are HotSpot's.

use ch03_runtime::heap::{Generations, Usage};
use ch03_runtime::{Vm, flag, metaspace};
use ch08_gc_algorithms::event::Title;

use crate::stats::Stats;

/// One part of the VM's memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names are those of earlier chapters")]
pub enum Pool {
    CodeCache,
    Metaspace,
    Eden,
    Survivor,
    /// The old generation, or the whole of a heap that has no generations.
    Old,
}

/// What a pause collects. The order is that of `jstat`'s columns YGC, FGC and CGC.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PauseKind {
    /// The young generation, and perhaps a few old regions.
    Young,
    /// Everything.
    Full,
    /// It is a step in a concurrent cycle.
    Cycle,
}

/// How full every pool was at one moment.
#[derive(Clone, Copy)]
pub struct Memory {
    /// The whole heap.
    pub heap: Usage,
    /// Its parts.
    pub generations: Option<Generations>,
    /// The bytes that classes took.
    pub metaspace: usize,
    /// The bytes that compiled code took.
    pub code: usize,
}

/// What one VM's pools and collectors are called.
pub struct Names {
    /// The pools.
    pub pools: Vec<(Pool, &'static str)>,
    /// The collectors, each with the pauses that count as its own.
    pub collectors: Vec<(&'static str, &'static [PauseKind])>,
}

impl Pool {
    /// Whether it holds objects.
    pub fn is_heap(self) -> bool {
        !matches!(self, Pool::CodeCache | Pool::Metaspace)
    }

    /// The pauses that collect it.
    pub fn collected_by(self) -> &'static [PauseKind] {
        match self {
            Pool::Eden | Pool::Survivor => &[PauseKind::Young, PauseKind::Full],
            Pool::Old => &[PauseKind::Full, PauseKind::Cycle],
            Pool::CodeCache | Pool::Metaspace => &[],
        }
    }
}

impl PauseKind {
    /// All three.
    pub const ALL: [PauseKind; 3] = [PauseKind::Young, PauseKind::Full, PauseKind::Cycle];

    pub(crate) fn of(title: Title) -> PauseKind {
        match title.kind.split(' ').next() {
            Some("Young") => PauseKind::Young,
            Some("Full") => PauseKind::Full,
            _ => PauseKind::Cycle,
        }
    }
}

impl Memory {
    /// Measures every pool.
    pub fn now(vm: &Vm) -> Memory {
        let code = Stats::lock().compilers.code_bytes;
        Memory::measure(vm, code)
    }

    pub(crate) fn measure(vm: &Vm, code: usize) -> Memory {
        let (heap, generations) = (vm.collector.usage(), vm.collector.generations());
        Memory { heap, generations, metaspace: metaspace::used(), code }
    }

    /// How full one pool was. `MemoryUsage` insists that `used <= committed <= max`.
    pub fn of(&self, pool: Pool) -> Usage {
        let outside = |used: usize, max: usize| Usage { used, committed: used, max };
        let Usage { used, committed, max } = match (pool, self.generations) {
            (Pool::CodeCache, _) => {
                outside(self.code, ch11_jit::flags::RESERVED_CODE_CACHE_SIZE.get())
            }
            (Pool::Metaspace, _) => outside(self.metaspace, flag::MAX_METASPACE_SIZE.get()),
            (Pool::Eden, Some(it)) => it.eden,
            (Pool::Survivor, Some(Generations { survivors: [first, second], .. })) => Usage {
                used: first.used + second.used,
                ..if first.used > 0 { first } else { second }
            },
            (Pool::Old, Some(it)) => it.old,
            (_, None) => self.heap,
        };
        let committed = committed.max(used);
        Usage { used, committed, max: max.max(committed) }
    }
}

impl Names {
    /// The names that go with the VM's collector.
    pub fn of(vm: &Vm) -> Names {
        use PauseKind::*;
        // ANCHOR: names
        let (young, old, collectors) = match vm.collector.name() {
            "Serial" => (SERIAL, "Tenured Gen", ["Copy", "MarkSweepCompact"]),
            "ParNew" => (PAR_NEW, "Tenured Gen", ["ParNew", "MarkSweepCompact"]),
            "Concurrent Mark Sweep" => (PAR_NEW, "CMS Old Gen", ["ParNew", "ConcurrentMarkSweep"]),
            "Parallel" => (PARALLEL, "PS Old Gen", ["PS Scavenge", "PS MarkSweep"]),
            "G1" => (G1, "G1 Old Gen", ["G1 Young Generation", "G1 Old Generation"]),
            other => return Names::new(&[(Pool::Old, "Heap")], vec![(other, &PauseKind::ALL)]),
        };
        // ANCHOR_END: names
        let is_g1 = young == G1;
        let major: &[_] = if is_g1 { &[Full] } else { &[Full, Cycle] };
        let mut collectors = vec![(collectors[0], &[Young][..]), (collectors[1], major)];
        if is_g1 && vm.jdk.feature() >= 21 {
            collectors.push(("G1 Concurrent GC", &[Cycle]));
        }
        Names::new(
            &[(Pool::Eden, young[0]), (Pool::Survivor, young[1]), (Pool::Old, old)],
            collectors,
        )
    }

    fn new(
        heap: &[(Pool, &'static str)],
        collectors: Vec<(&'static str, &'static [PauseKind])>,
    ) -> Names {
        let others = [(Pool::CodeCache, "CodeCache"), (Pool::Metaspace, "Metaspace")];
        Names { pools: [&others, heap].concat(), collectors }
    }
}

const SERIAL: [&str; 2] = ["Eden Space", "Survivor Space"];
const PAR_NEW: [&str; 2] = ["Par Eden Space", "Par Survivor Space"];
const PARALLEL: [&str; 2] = ["PS Eden Space", "PS Survivor Space"];
const G1: [&str; 2] = ["G1 Eden Space", "G1 Survivor Space"];
