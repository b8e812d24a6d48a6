//! `GarbageCollectorMXBean`, and the two other memory managers, which collect nothing.

use std::sync::OnceLock;

use ch03_runtime::prelude::*;

use super::{array_of, construct, pools};
use crate::memory::{Names, PauseKind, Pool};
use crate::stats::{Pause, Pauses, Stats};

const MANAGER: &str = "sun/management/MemoryManagerImpl";
const COLLECTOR: &str = "sun/management/GarbageCollectorImpl";
/// The subclass in `jdk.management`, which a runtime image may have left out.
pub(super) const EXTENDED: &str = "com/sun/management/internal/GarbageCollectorExtImpl";
const BUILDER: &str = "com/sun/management/internal/GcInfoBuilder";
static NAME: KnownField<Handle> = KnownField::new(MANAGER, "name");

const OTHERS: [(&str, Pool); 2] =
    [("CodeCacheManager", Pool::CodeCache), ("Metaspace Manager", Pool::Metaspace)];

pub(super) fn install(vm: VmBuilder) -> VmBuilder {
    vm.native("sun/management/MemoryImpl", "getMemoryManagers0", |t: &mut Thread| beans(t, None))
        .native(MANAGER, "getMemoryPools0", |t: &mut Thread, this: Handle| {
            let (name, kinds) = (name_of(t, this), kinds_of(t, this));
            pools::beans(t, |pool| manages(&name, kinds, pool))
        })
        .native(COLLECTOR, "getCollectionCount", |t: &mut Thread, this: Handle| {
            Ok(pauses_of(t, this).map(|it| it.count as i64).sum::<i64>())
        })
        .native(COLLECTOR, "getCollectionTime", |t: &mut Thread, this: Handle| {
            Ok(pauses_of(t, this).map(|it| it.time.as_millis() as i64).sum::<i64>())
        })
        // A collector may add attributes of its own to a `GcInfo`. Ours have none.
        .native(BUILDER, "getNumGcExtAttributes", |_: &mut Thread| Ok(0))
        .native(BUILDER, "fillGcAttributeInfo", |_: &mut Thread| Ok(()))
        .native(BUILDER, "getLastGcInfo0", |t: &mut Thread, builder: Handle, bean: Handle| {
            let (kinds, stats) = (kinds_of(t, bean), Stats::lock());
            let (last, number) = (stats.last_pause(kinds), count(&stats, kinds));
            drop(stats);
            last.map_or(Ok(Handle::NULL), |pause| new_info(t, builder, number, &pause))
        })
}

pub(super) fn name_of(t: &Thread, bean: Handle) -> String {
    t.text(NAME.get(t, bean))
}

/// The pauses that count as a manager's own.
pub(super) fn kinds_of(t: &Thread, bean: Handle) -> &'static [PauseKind] {
    let name = name_of(t, bean);
    Names::of(t.vm).collectors.into_iter().find(|it| it.0 == name).map_or(&[], |it| it.1)
}

pub(super) fn count(stats: &Stats, kinds: &[PauseKind]) -> u64 {
    kinds.iter().map(|&kind| stats.pauses[kind as usize].count).sum()
}

fn pauses_of(t: &Thread, bean: Handle) -> impl Iterator<Item = Pauses> {
    let all = Stats::lock().pauses;
    kinds_of(t, bean).iter().map(move |&kind| all[kind as usize])
}

fn manages(name: &str, kinds: &[PauseKind], pool: Pool) -> bool {
    OTHERS.contains(&(name, pool)) || pool.collected_by().iter().any(|kind| kinds.contains(kind))
}

/// An array of the beans that manage a pool, or of them all.
pub(super) fn beans(t: &mut Thread, pool: Option<Pool>) -> Result<Handle> {
    static BEANS: [OnceLock<Handle>; 5] = [const { OnceLock::new() }; _];
    let all =
        OTHERS.into_iter().map(|it| (it.0, &[][..])).chain(Names::of(t.vm).collectors).zip(&BEANS);
    let wanted =
        all.filter(|((name, kinds), _)| pool.is_none_or(|pool| manages(name, kinds, pool)));
    array_of(t, "java/lang/management/MemoryManagerMXBean", wanted, |t, ((name, kinds), cell)| {
        pools::once(t, cell, |t| {
            let has_extension =
                t.vm.boot_loader.packages.read().contains_key("com/sun/management/internal");
            let collector = if has_extension { EXTENDED } else { COLLECTOR };
            let name = t.new_string(name)?;
            construct(t, if kinds.is_empty() { MANAGER } else { collector }, args![name])
        })
    })
}

/// Makes the `GcInfo` of a collector's pause, which is its `number`th.
pub(super) fn new_info(
    t: &mut Thread,
    builder: Handle,
    number: u64,
    pause: &Pause,
) -> Result<Handle> {
    let [before, after] = pause.memory.map(|memory| {
        move |t: &mut Thread| {
            let (class, all) = ("java/lang/management/MemoryUsage", Names::of(t.vm).pools);
            array_of(t, class, all, |t, (pool, _)| pools::new_usage(t, pool, memory.of(pool)))
        }
    });
    let (before, after) = (before(t)?, after(t)?);
    let [start, end] = pause.span.map(|time| time.as_millis() as i64);
    let extras = array_of(t, "java/lang/Object", [], |_, it| Ok(it))?;
    construct(
        t,
        "com/sun/management/GcInfo",
        args![builder, number as i64, start, end, before, after, extras],
    )
}
