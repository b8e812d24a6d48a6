//! `MemoryMXBean` and `MemoryPoolMXBean`. A bean is told its name, and is known by it afterwards.

use std::sync::OnceLock;

use ch03_runtime::heap::Usage;
use ch03_runtime::prelude::*;
use parking_lot::Mutex;

use super::{array_of, collectors, construct};
use crate::memory::{Memory, Names, Pool};
use crate::stats::Stats;

const MEMORY: &str = "sun/management/MemoryImpl";
pub(super) const POOL: &str = "sun/management/MemoryPoolImpl";
static NAME: KnownField<Handle> = KnownField::new(POOL, "name");

/// The fullest that each pool has been seen to be. A pool is at its fullest before a pause.
static PEAKS: Mutex<[Option<Usage>; 5]> = Mutex::new([None; _]);

pub(super) fn install(vm: VmBuilder) -> VmBuilder {
    vm.native(MEMORY, "getMemoryPools0", |t: &mut Thread| beans(t, |_| true))
        .native(MEMORY, "getMemoryUsage0", total_usage)
        .native(POOL, "getUsage0", |t: &mut Thread, this: Handle| {
            let pool = pool_of(t, this);
            new_usage(t, pool, measure(t).of(pool))
        })
        .native(POOL, "getPeakUsage0", |t: &mut Thread, this: Handle| {
            let (pool, now) = (pool_of(t, this), measure(t));
            let peak = PEAKS.lock()[pool as usize];
            new_usage(t, pool, peak.unwrap_or(now.of(pool)))
        })
        .native(POOL, "resetPeakUsage0", |t: &mut Thread, this: Handle| {
            PEAKS.lock()[pool_of(t, this) as usize] = None;
            Ok(())
        })
        .native(POOL, "getCollectionUsage0", collection_usage)
        .native(POOL, "getMemoryManagers0", |t: &mut Thread, this: Handle| {
            let pool = pool_of(t, this);
            collectors::beans(t, Some(pool))
        })
}

pub(super) fn pool_of(t: &Thread, bean: Handle) -> Pool {
    let name = t.text(NAME.get(t, bean));
    Names::of(t.vm).pools.into_iter().find(|it| it.1 == name).map_or(Pool::Old, |it| it.0)
}

/// The one bean that a cell holds, which is made the first time.
pub(super) fn once(
    t: &mut Thread,
    cell: &OnceLock<Handle>,
    make: impl FnOnce(&mut Thread) -> Result<Handle>,
) -> Result<Handle> {
    match cell.get() {
        Some(&bean) => Ok(bean),
        None => make(t).map(|bean| *cell.get_or_init(|| t.global(bean))),
    }
}

/// An array of the beans of some of the pools.
pub(super) fn beans(t: &mut Thread, is_wanted: impl Fn(Pool) -> bool) -> Result<Handle> {
    static BEANS: [OnceLock<Handle>; 5] = [const { OnceLock::new() }; _];
    let pools = Names::of(t.vm).pools.into_iter().filter(|it| is_wanted(it.0));
    array_of(t, "java/lang/management/MemoryPoolMXBean", pools, |t, (pool, name)| {
        once(t, &BEANS[pool as usize], |t| {
            // A threshold of -1 means that there can be none. A young pool is meant to fill up.
            let threshold = |is_possible| if is_possible { 0_i64 } else { -1 };
            let (name, is_young) =
                (t.new_string(name)?, matches!(pool, Pool::Eden | Pool::Survivor));
            construct(
                t,
                POOL,
                args![name, pool.is_heap(), threshold(!is_young), threshold(pool.is_heap())],
            )
        })
    })
}

pub(super) fn note_peaks(memory: &Memory) {
    let pools = [Pool::CodeCache, Pool::Metaspace, Pool::Eden, Pool::Survivor, Pool::Old];
    for (peak, pool) in PEAKS.lock().iter_mut().zip(pools) {
        let now = memory.of(pool);
        *peak = peak.filter(|peak| peak.used > now.used).or(Some(now));
    }
}

fn measure(t: &Thread) -> Memory {
    let memory = Memory::now(t.vm);
    note_peaks(&memory);
    memory
}

/// Makes a `MemoryUsage` for a pool.
pub(super) fn new_usage(t: &mut Thread, pool: Pool, usage: Usage) -> Result<Handle> {
    let initial = Stats::lock().initial.map_or(0, |memory| memory.of(pool).committed);
    new_usage_from(t, initial, usage)
}

fn new_usage_from(
    t: &mut Thread,
    initial: usize,
    Usage { used, committed, max }: Usage,
) -> Result<Handle> {
    let sizes = [initial, used, committed.max(used), max.max(committed).max(used)];
    construct(t, "java/lang/management/MemoryUsage", &sizes.map(|it| Value::Long(it as i64)))
}

fn total_usage(t: &mut Thread, _: Handle, is_heap: bool) -> Result<Handle> {
    let total = |memory: Memory| {
        let [a, b] = [Pool::CodeCache, Pool::Metaspace].map(|pool| memory.of(pool));
        let rest = Usage {
            used: a.used + b.used,
            committed: a.committed + b.committed,
            max: a.max + b.max,
        };
        if is_heap { memory.heap } else { rest }
    };
    let initial = Stats::lock().initial.map_or(0, |memory| total(memory).committed);
    new_usage_from(t, initial, total(measure(t)))
}

/// How full a pool was after it was last collected.
fn collection_usage(t: &mut Thread, this: Handle) -> Result<Handle> {
    let pool = pool_of(t, this);
    if !pool.is_heap() {
        return Ok(Handle::NULL);
    }
    let last = Stats::lock().last_pause(pool.collected_by());
    let never = Usage { used: 0, committed: 0, ..measure(t).of(pool) };
    new_usage(t, pool, last.map_or(never, |pause| pause.memory[1].of(pool)))
}
