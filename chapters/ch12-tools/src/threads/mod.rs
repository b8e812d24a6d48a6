//! What every thread was doing at one instant: its frames, the locks that it had, and the one that
//! it wanted. `jstack`, SIGQUIT and `ThreadMXBean` all start from a [`snapshot`].

pub mod deadlock;
mod holds;
pub mod text;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use ch03_runtime::prelude::*;
use ch03_runtime::thread::{Monitor, Peer, Status, World};
use ch03_runtime::{Frame, Oop};
use ch05_natives::jvm::thread::{self, STATUS};
use ch05_natives::parking::{park_blocker, synchronizer_owner};
use rustc_hash::FxHashMap;

use crate::dump::walk;

static ID: KnownField<i64> = KnownField::new("java/lang/Thread", "tid");

// ANCHOR: snapshot
/// One Java thread. The handles are local to the thread that took the snapshot.
pub struct Snapshot {
    /// Its `java.lang.Thread`.
    pub thread: Handle,
    /// Its counters, and the number by which Linux knows it.
    pub peer: Arc<Peer>,
    /// What it was doing.
    pub status: Status,
    /// Its frames, innermost first.
    pub frames: Vec<Frame>,
    /// What it was blocked, waiting or parked on.
    pub wanted: Option<Object>,
    /// The `java.lang.Thread` that had that, or null.
    pub wanted_from: Handle,
    /// The monitors that it had entered, latest first, each with the depth of the frame that did.
    pub monitors: Vec<(Object, Option<usize>)>,
    /// The `java.util.concurrent` locks that it had, if they were looked for.
    pub synchronizers: Vec<Object>,
}
// ANCHOR_END: snapshot

/// An object, and where it was at the time. One that has moved since still prints as it was.
#[derive(Clone, Copy)]
pub struct Object {
    /// The object.
    pub handle: Handle,
    /// Its address.
    pub address: usize,
}

impl Object {
    fn of(object: Ref<'_>) -> Object {
        Object { handle: object.keep_alive().handle(), address: object.oop().address() }
    }
}

/// `Thread.threadId`.
pub fn id_of(t: &Thread, thread: Handle) -> i64 {
    ID.get(t, thread)
}

/// Whether a thread is virtual. The beans leave those out, though here each has an OS thread.
pub fn is_virtual(t: &Thread, thread: Handle) -> bool {
    t.class_of(thread).name() == "java/lang/ThreadBuilders$BoundVirtualThread"
}

/// The platform threads that are alive, oldest first.
pub fn platform_threads(t: &Thread) -> Vec<Handle> {
    let mut all = thread::all_threads(t);
    all.retain(|&it| !is_virtual(t, it));
    all
}

/// Stops the world and looks at the threads that are wanted. Finding their `synchronizers` takes
/// a walk of the heap.
pub fn snapshot(
    t: &mut Thread,
    synchronizers: bool,
    is_wanted: impl Fn(&Thread, Handle) -> bool,
) -> Vec<Snapshot> {
    t.stop_the_world(|world| {
        let t = world.current();
        let running: FxHashMap<_, _> = world.threads().map(|it| (it.id(), it)).collect();
        let mut owned =
            if synchronizers { find_synchronizers(world) } else { FxHashMap::default() };
        let peer = |thread| Some((thread, thread::peer_of(t.object(thread))?));
        let alive: Vec<_> = thread::all_threads(t).into_iter().filter_map(peer).collect();
        let mut by_id: FxHashMap<_, _> =
            alive.iter().map(|(it, peer)| (peer.id.load(Relaxed), t.object(*it))).collect();
        by_id.remove(&0); // that is a free monitor's owner, and a thread's number until it runs
        let look = |(thread, peer): (Handle, Arc<Peer>)| {
            let mut snapshot = Snapshot {
                thread,
                status: status_of(t, thread),
                frames: Vec::new(),
                wanted: None,
                wanted_from: Handle::NULL,
                monitors: Vec::new(),
                synchronizers: owned.remove(&t.object(thread).oop()).unwrap_or_default(),
                peer,
            };
            // A thread that has only just been started is not running yet.
            if let Some(target) = running.get(&snapshot.native_id()) {
                snapshot.frames = target.frames_for(t);
                snapshot.monitors = holds::by_frame(t, target, &snapshot.frames);
                snapshot.find_wanted(t, target, &by_id);
            }
            snapshot
        };
        alive.into_iter().filter(|it| is_wanted(t, it.0)).map(look).collect()
    })
}

impl Snapshot {
    /// The number by which `top -H` knows it.
    pub fn native_id(&self) -> u32 {
        self.peer.id.load(Relaxed)
    }

    /// Whether it was in `LockSupport.park`.
    pub fn is_parked(&self) -> bool {
        matches!(self.status, Status::Parked | Status::TimedParked)
    }

    // ANCHOR: wanted
    fn find_wanted<'t>(&mut self, t: &'t Thread, target: &Thread, by_id: &FxHashMap<u32, Ref<'t>>) {
        let (wanted, owner) = match target.awaited_object(t) {
            Some(object) => {
                let owner = Monitor::of(object).and_then(|it| by_id.get(&it.owner.get()));
                (object, owner.copied())
            }
            None if self.is_parked() => {
                let Some(blocker) = park_blocker(t.object(self.thread)) else { return };
                (blocker, synchronizer_owner(blocker))
            }
            None => return,
        };
        self.wanted = Some(Object::of(wanted));
        self.wanted_from = owner.into();
    }
    // ANCHOR_END: wanted
}

fn status_of(t: &Thread, thread: Handle) -> Status {
    use Status::*;
    let bits = STATUS.get(t, thread);
    let all = [New, Blocked, Waiting, TimedWaiting, Parked, TimedParked, Sleeping, Terminated];
    all.into_iter().find(|&status| status as i32 == bits).unwrap_or(Runnable)
}

/// The locks of each `java.lang.Thread`. They know their owners, but no owner knows its locks.
fn find_synchronizers(world: &World<'_>) -> FxHashMap<Oop, Vec<Object>> {
    let mut owned: FxHashMap<_, Vec<_>> = FxHashMap::default();
    walk::reachable(world, |object| {
        if let Some(owner) = synchronizer_owner(object) {
            owned.entry(owner.oop()).or_default().push(Object::of(object));
        }
    });
    owned
}
