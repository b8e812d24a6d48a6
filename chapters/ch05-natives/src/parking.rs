//! Parking: how the locks and queues of `java.util.concurrent`, which are written in Java, put a
//! thread to sleep.

use std::time::{Duration, Instant};

use ch03_runtime::event::{self, Contended};
use ch03_runtime::prelude::*;
use ch03_runtime::thread::Status;

use crate::jvm::system::current_time_millis;
use crate::jvm::thread::{THREAD_CLASS, peer_of};

const OWNABLE: &str = "java/util/concurrent/locks/AbstractOwnableSynchronizer";
static OWNER: KnownField<Handle> = KnownField::new(OWNABLE, "exclusiveOwnerThread");
static PARK_BLOCKER: KnownField<Handle> = KnownField::new("java/lang/Thread", "parkBlocker");

/// What a `java.lang.Thread` says that it is parked for.
pub fn park_blocker(thread: Ref<'_>) -> Option<Ref<'_>> {
    thread.follow(&PARK_BLOCKER)
}

/// The thread that holds a `java.util.concurrent` lock, if the object is the heart of one.
pub fn synchronizer_owner(object: Ref<'_>) -> Option<Ref<'_>> {
    let is_ownable = object.class().is_subtype_of(OWNER.find(object.thread())?.class);
    is_ownable.then(|| object.follow(&OWNER))?
}

/// `LockSupport.park`. The time is milliseconds of the epoch if it is absolute. Otherwise it is
/// nanoseconds from now, and zero means for ever.
pub(crate) fn park(t: &mut Thread, _: Handle, is_absolute: bool, time: i64) -> Result<()> {
    let ahead = |time: i64| time.max(0) as u64;
    let timeout = match (is_absolute, time) {
        _ if t.is_interrupted() => Some(Duration::ZERO),
        (true, _) => Some(Duration::from_millis(ahead(time.saturating_sub(current_time_millis())))),
        (false, 0) => None,
        (false, _) => Some(Duration::from_nanos(ahead(time))),
    };
    let status = if timeout.is_some() { Status::TimedParked } else { Status::Parked };
    let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
    let peer = t.peer.clone();
    let lock =
        t.java_thread().and_then(park_blocker).filter(|&it| synchronizer_owner(it).is_some());
    let contention = lock.map(|lock| (lock.class(), Instant::now()));
    t.with_status(status, |t| t.blocking(|| peer.permit.park(deadline)));
    if let Some((class, began)) = contention {
        t.vm.emit(|| Contended { class, at: event::cause(t), waited: began.elapsed() });
    }
    Ok(())
}

pub(crate) fn unpark(t: &mut Thread, _: Handle, thread: Handle) -> Result<()> {
    let class = THREAD_CLASS.get(t)?;
    if t.is_instance(thread, class) {
        peer_of(t.object(thread)).inspect(|peer| peer.permit.unpark());
    }
    Ok(())
}
