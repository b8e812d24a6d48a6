//! `ThreadMXBean`: the snapshot that `jstack` prints, as objects, and each thread's accounts.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use ch03_runtime::prelude::*;
use ch03_runtime::thread::{Peer, Stalls, Status};
use ch05_natives::jvm::stack_trace::new_elements;
use ch05_natives::jvm::thread::{self, Census, census};
use rustc_hash::{FxHashMap, FxHashSet};

use super::runtime::MANAGEMENT;
use super::{array_of, construct};
use crate::system::{self, Clock};
use crate::threads::{Object, Snapshot, deadlock, id_of, is_virtual, platform_threads, snapshot};

const THREADS: &str = "sun/management/ThreadImpl";
const INFO: &str = "java/lang/management/ThreadInfo";
const OBJECT: &str = "java/lang/Object";

// Neither costs anything until it is asked for. The library answers -1 for one that is off.
static TELLS_TIME: AtomicBool = AtomicBool::new(true);
static TELLS_ALLOCATION: AtomicBool = AtomicBool::new(true);

/// Reads one of a thread's accounts.
type Account = fn(&Thread, &Arc<Peer>) -> Option<i64>;

pub(super) fn install(mut vm: VmBuilder) -> VmBuilder {
    for (switch, getter, setter) in [
        (&TELLS_TIME, "isThreadCpuTimeEnabled", "setThreadCpuTimeEnabled0"),
        (&TELLS_ALLOCATION, "isThreadAllocatedMemoryEnabled", "setThreadAllocatedMemoryEnabled0"),
        (
            Stalls::timing(),
            "isThreadContentionMonitoringEnabled",
            "setThreadContentionMonitoringEnabled0",
        ),
    ] {
        vm = vm.native(MANAGEMENT, getter, |_: &mut Thread| Ok(switch.load(Relaxed)));
        vm = vm.native(THREADS, setter, |_: &mut Thread, is_on: bool| {
            switch.store(is_on, Relaxed);
            Ok(())
        });
    }
    let accounts: [(Account, _, _); _] = [
        (|_, it| time(it, Clock::Total), "getThreadTotalCpuTime0", "getThreadTotalCpuTime1"),
        (|_, it| time(it, Clock::User), "getThreadUserCpuTime0", "getThreadUserCpuTime1"),
        (allocated, "getThreadAllocatedMemory0", "getThreadAllocatedMemory1"),
    ];
    for (account, of_one, of_many) in accounts {
        vm = vm.native(THREADS, of_one, move |t: &mut Thread, id: i64| Ok(read(t, id, account)));
        vm = vm.native(THREADS, of_many, move |t: &mut Thread, ids: Handle, results: Handle| {
            let pairs = t.to_vec(ids).into_iter().zip(t.object(results).elements());
            pairs.for_each(|(id, result)| result.set(read(t, id, account)));
            Ok(())
        });
    }
    let count = |field: fn(Census) -> usize| move |_: &mut Thread| Ok(field(census()) as i32);
    vm.native(MANAGEMENT, "getLiveThreadCount", count(|it| it.live))
        .native(MANAGEMENT, "getPeakThreadCount", count(|it| it.peak))
        .native(MANAGEMENT, "getDaemonThreadCount", count(|it| it.daemons))
        .native(MANAGEMENT, "getTotalThreadCount", |_: &mut Thread| Ok(census().started as i64))
        .native(THREADS, "getTotalThreadAllocatedMemory", |_: &mut Thread| {
            Ok(census().allocated as i64)
        })
        .native(THREADS, "resetPeakThreadCount0", |_: &mut Thread| {
            thread::reset_peak();
            Ok(())
        })
        .native(THREADS, "resetContentionTimes0", reset_times)
        .native(THREADS, "findDeadlockedThreads0", |t: &mut Thread| deadlocked(t, true))
        .native(THREADS, "findMonitorDeadlockedThreads0", |t: &mut Thread| deadlocked(t, false))
        .native(THREADS, "dumpThreads0", dump)
        .native(
            THREADS,
            "getThreadInfo1",
            |t: &mut Thread, ids: Handle, depth: i32, results: Handle| {
                let infos = dump(t, ids, false, false, depth)?;
                t.copy_array((infos, 0), (results, 0), t.object(infos).length() as i32)
            },
        )
}

fn time(peer: &Peer, clock: Clock) -> Option<i64> {
    // A thread that has been started and has yet to run has no number.
    let id = peer.id.load(Relaxed);
    if id == 0 { Some(0) } else { system::cpu_time(id, clock).map(|time| time.as_nanos() as i64) }
}

/// Another thread's count is ahead by whatever is left of its allocation buffer.
fn allocated(t: &Thread, peer: &Arc<Peer>) -> Option<i64> {
    let unused = if Arc::ptr_eq(peer, &t.peer) { t.tlab.left() } else { 0 };
    Some(peer.allocated.load(Relaxed) as i64 - unused as i64)
}

/// An account of the thread with this ID, where zero means the caller, or -1 if there is none.
fn read(t: &Thread, id: i64, account: Account) -> i64 {
    let other = || {
        let count = t.local_count();
        let thread = platform_threads(t).into_iter().find(|&it| id_of(t, it) == id);
        let peer = thread.and_then(|it| thread::peer_of(t.object(it)));
        t.release_locals(count);
        peer
    };
    let peer = if id == 0 { Some(t.peer.clone()) } else { other() };
    peer.and_then(|peer| account(t, &peer)).unwrap_or(-1)
}

fn reset_times(t: &mut Thread) -> Result<()> {
    for peer in platform_threads(t).into_iter().filter_map(|it| thread::peer_of(t.object(it))) {
        [&peer.blocked, &peer.waited].iter().for_each(|it| it.nanos.store(0, Relaxed));
    }
    Ok(())
}

// ANCHOR: deadlocked
fn deadlocked(t: &mut Thread, parked_too: bool) -> Result<Handle> {
    let all = snapshot(t, false, |_, _| true);
    let stuck = deadlock::find(t, &all, parked_too).concat();
    if stuck.is_empty() {
        return Ok(Handle::NULL);
    }
    array_of(t, "java/lang/Thread", stuck, |_, index| Ok(all[index].thread))
}
// ANCHOR_END: deadlocked

/// A `ThreadInfo`, or null, for each ID. With no IDs, one for each thread.
fn dump(
    t: &mut Thread,
    ids: Handle,
    monitors: bool,
    synchronizers: bool,
    depth: i32,
) -> Result<Handle> {
    let ids = ids.non_null().map(|ids| t.to_vec::<i64>(ids));
    let asked: Option<FxHashSet<_>> = ids.as_ref().map(|ids| ids.iter().collect());
    let all = snapshot(t, synchronizers, |t, it| {
        !is_virtual(t, it) && asked.as_ref().is_none_or(|asked| asked.contains(&id_of(t, it)))
    });
    let by_id: FxHashMap<_, _> = all.iter().map(|it| (id_of(t, it.thread), it)).collect();
    let wanted: Vec<_> = match &ids {
        Some(ids) => ids.iter().map(|id| by_id.get(id).copied()).collect(),
        None => all.iter().map(Some).collect(),
    };
    let depth = usize::try_from(depth).unwrap_or(usize::MAX);
    array_of(t, INFO, wanted, |t, it| {
        it.map_or(Ok(Handle::NULL), |it| new_info(t, it, monitors, depth))
    })
}

fn new_info(t: &mut Thread, it: &Snapshot, with_monitors: bool, depth: usize) -> Result<Handle> {
    const IN_NATIVE: i32 = 0x40_0000;
    let is_in_native = it.status == Status::Runnable
        && it.frames.first().is_some_and(|frame| frame.method.is_native())
        && !Arc::ptr_eq(&it.peer, &t.peer);
    let state = it.status as i32 | if is_in_native { IN_NATIVE } else { 0 };
    let wanted = it.wanted.map_or(Handle::NULL, |object| object.handle);
    let trace = new_elements(t, it.frames.iter().copied().take(depth).collect())?;

    // A thread that is in `wait` has let go of that one monitor.
    let is_held = |(object, frame): &&(Object, Option<usize>)| {
        with_monitors && !t.same(object.handle, wanted) && frame.is_none_or(|frame| frame < depth)
    };
    let held: Vec<_> = it.monitors.iter().filter(is_held).collect();
    let depths = t.array_from(held.iter().map(|it| it.1.map_or(-1, |depth| depth as i32)))?;
    let monitors = array_of(t, OBJECT, held, |_, it| Ok(it.0.handle))?;
    let synchronizers = array_of(t, OBJECT, &it.synchronizers, |_, it| Ok(it.handle))?;

    let [(blocks, blocked), (waits, waited)] = [&it.peer.blocked, &it.peer.waited].map(|stalls| {
        let millis = stalls.nanos.load(Relaxed) as i64 / 1_000_000;
        (
            stalls.count.load(Relaxed) as i64,
            if Stalls::timing().load(Relaxed) { millis } else { -1 },
        )
    });
    let who = args![it.thread, state, wanted, it.wanted_from, blocks, blocked, waits, waited];
    construct(t, INFO, &[&who[..], args![trace, monitors, depths, synchronizers]].concat())
}
