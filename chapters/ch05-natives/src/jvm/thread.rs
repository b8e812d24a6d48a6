//! The life of a Java thread: how an OS thread and a `java.lang.Thread` meet, and how they part.
//!
//! Usually the object comes first and `Thread.start` finds it an OS thread. For the main thread,
//! and for one that C code attaches, it is the other way round.
//!
//! Invariant: a thread is on the roster exactly while its field `eetop` is not zero, and that
//! field is its key. The library takes a non-zero `eetop` to mean "alive".

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use ch03_runtime::prelude::*;
use ch03_runtime::thread::{Peer, Status};
use ch04_interpreter::observer;
use parking_lot::{Condvar, Mutex};

pub(crate) const THREAD: &str = "java/lang/Thread";
const GROUP: &str = "java/lang/ThreadGroup";
const FIELD_HOLDER: &str = "java/lang/Thread$FieldHolder";

pub(crate) static THREAD_CLASS: KnownClass = KnownClass::new(THREAD);
static EETOP: KnownField<i64> = KnownField::new(THREAD, "eetop");
static NAME: KnownField<Handle> = KnownField::new(THREAD, "name");
static HOLDER: KnownField<Handle> = KnownField::new(THREAD, "holder");
/// A thread's priority.
pub static PRIORITY: Setting<i32> = Setting::new("priority");
/// Whether a thread is a daemon.
pub static DAEMON: Setting<bool> = Setting::new("daemon");
/// The bits of a thread's [`Status`].
pub static STATUS: Setting<i32> = Setting::new("threadStatus");
static STACK_SIZE: Setting<i64> = Setting::new("stackSize");
static PARENT: KnownField<Handle> = KnownField::new(GROUP, "parent");

static NAMED: KnownMethod =
    KnownMethod::new(THREAD, "<init>", "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V");
static UNNAMED: KnownMethod =
    KnownMethod::new(THREAD, "<init>", "(Ljava/lang/ThreadGroup;Ljava/lang/Runnable;)V");
static RUN: KnownMethod = KnownMethod::new(THREAD, "run", "()V");
static EXIT: KnownMethod = KnownMethod::new(THREAD, "exit", "()V");
static DISPATCH: KnownMethod =
    KnownMethod::new(THREAD, "dispatchUncaughtException", "(Ljava/lang/Throwable;)V");
/// Only a JDK whose groups list their own threads has this.
static ADD_TO_GROUP: KnownMethod = KnownMethod::new(GROUP, "add", "(Ljava/lang/Thread;)V");

const NORMAL_PRIORITY: i32 = 5;

/// A field of `Thread` that, from JDK 21, is in the thread's `holder` instead.
pub struct Setting<T>(KnownField<T>, KnownField<T>);

impl<T: ch03_runtime::FieldValue> Setting<T> {
    const fn new(name: &'static str) -> Self {
        Setting(KnownField::new(THREAD, name), KnownField::new(FIELD_HOLDER, name))
    }

    fn locate(&self, t: &Thread, thread: Handle) -> (&KnownField<T>, Handle) {
        match self.0.find(t) {
            Some(_) => (&self.0, thread),
            None => (&self.1, HOLDER.get(t, thread)),
        }
    }

    /// Reads it.
    pub fn get(&self, t: &Thread, thread: Handle) -> T {
        let (field, holder) = self.locate(t, thread);
        field.get(t, holder)
    }

    pub(super) fn set(&self, t: &Thread, thread: Handle, value: T) {
        let (field, holder) = self.locate(t, thread);
        field.set(t, holder, value);
    }
}

/// The threads that are alive, oldest first.
struct Roster {
    entries: BTreeMap<i64, Entry>,
    last_key: i64,
    non_daemons: usize,
    peak: usize,
    /// The bytes of heap that were given to the threads which have been struck off.
    allocated: u64,
}

struct Entry {
    /// A global handle.
    object: Handle,
    peer: Arc<Peer>,
    is_daemon: bool,
}

static ROSTER: Mutex<Roster> = Mutex::new(Roster {
    entries: BTreeMap::new(),
    last_key: 0,
    non_daemons: 0,
    peak: 0,
    allocated: 0,
});
static NON_DAEMON_LEFT: Condvar = Condvar::new();
/// A global handle to the group of the first thread.
static MAIN_GROUP: OnceLock<Handle> = OnceLock::new();

/// Puts a thread on the roster, and returns a handle to it that lasts until it is struck off.
fn enrol(t: &Thread, thread: Handle, peer: Arc<Peer>, is_daemon: bool) -> Handle {
    let object = t.global(thread);
    let mut roster = ROSTER.lock();
    roster.last_key += 1;
    roster.non_daemons += usize::from(!is_daemon);
    let key = roster.last_key;
    roster.entries.insert(key, Entry { object, peer, is_daemon });
    roster.peak = roster.peak.max(roster.entries.len());
    EETOP.set(t, thread, key);
    object
}

fn strike_off(t: &Thread, thread: Handle) {
    let mut roster = ROSTER.lock();
    let Some(entry) = roster.entries.remove(&EETOP.get(t, thread)) else { return };
    EETOP.set(t, thread, 0);
    t.delete(entry.object);
    roster.allocated += entry.peer.allocated.load(Relaxed);
    if !entry.is_daemon {
        roster.non_daemons -= 1;
        NON_DAEMON_LEFT.notify_all();
    }
}

/// The way to wake a `java.lang.Thread`, if it is alive.
pub fn peer_of(thread: Ref<'_>) -> Option<Arc<Peer>> {
    let key = thread.get(&EETOP);
    ROSTER.lock().entries.get(&key).map(|entry| entry.peer.clone())
}

/// A local handle to each `java.lang.Thread` that is alive, oldest first.
pub fn all_threads(t: &Thread) -> Vec<Handle> {
    ROSTER.lock().entries.values().map(|entry| t.get(entry.object).into()).collect()
}

/// How many threads there are and have been.
pub struct Census {
    /// Those that have ever been alive.
    pub started: usize,
    /// Those that are alive.
    pub live: usize,
    /// Those that are alive, and daemons.
    pub daemons: usize,
    /// The most that have been alive at once, since [`reset_peak`].
    pub peak: usize,
    /// The bytes of heap that all of them have been given.
    pub allocated: u64,
}

/// Counts the threads.
pub fn census() -> Census {
    let Roster { entries, last_key, non_daemons, peak, allocated } = &*ROSTER.lock();
    let by_the_living: u64 = entries.values().map(|it| it.peer.allocated.load(Relaxed)).sum();
    Census {
        started: *last_key as usize,
        live: entries.len(),
        daemons: entries.len() - non_daemons,
        peak: *peak,
        allocated: allocated + by_the_living,
    }
}

/// Forgets that there have ever been more threads than there are now.
pub fn reset_peak() {
    let mut roster = ROSTER.lock();
    roster.peak = roster.entries.len();
}

/// The group of the VM's own threads, which is the parent of the main thread's.
pub fn system_group(t: &Thread) -> Handle {
    MAIN_GROUP.get().map_or(Handle::NULL, |&main| PARENT.get(t, main))
}

/// Gives an attached OS thread its `java.lang.Thread`. A null group means the main thread's.
pub fn adopt(t: &mut Thread, group: Handle, name: Option<&str>, daemon: bool) -> Result<Handle> {
    let is_first = MAIN_GROUP.get().is_none();
    let main_group = *MAIN_GROUP.get_or_init(|| t.global(group));
    let group = group.non_null().unwrap_or(main_group);
    // ANCHOR: adopt
    let class = THREAD_CLASS.initialized(t)?;
    let thread = t.new_object(class)?;
    // The constructor copies its settings from the current thread, which is the very object that
    // it is constructing. So that must be current, and look sane, before it is complete.
    t.set_java_thread(thread);
    PRIORITY.0.set_if_present(t, thread, NORMAL_PRIORITY);
    // ANCHOR_END: adopt
    let construct = |t: &mut Thread| {
        let constructor = if name.is_some() { NAMED.get(t)? } else { UNNAMED.get(t)? };
        let name = t.new_optional_string(name)?;
        t.call(constructor, args![thread, group, name])?;
        DAEMON.set(t, thread, daemon);
        // The library adds the first thread to its group itself, as it boots.
        if let Some(add) = ADD_TO_GROUP.find(t)?.filter(|_| !is_first) {
            t.invoke(add, args![group, thread])?;
        }
        Ok(())
    };
    construct(t).inspect_err(|_| t.set_java_thread(Handle::NULL))?;
    enrol(t, thread, t.peer.clone(), daemon);
    Status::Runnable.publish(t.object(thread));
    Ok(thread)
}

/// `Thread.start`. The thread is alive by the time that this returns, though it may not have run.
pub(super) fn start(t: &mut Thread, thread: Handle) -> Result<()> {
    if EETOP.get(t, thread) != 0 {
        return Err(t.throw_plain("java/lang/IllegalThreadStateException"));
    }
    let stack_size = usize::try_from(STACK_SIZE.get(t, thread)).ok().filter(|&size| size > 0);
    let peer = Arc::<Peer>::default();
    let object = enrol(t, thread, peer.clone(), DAEMON.get(t, thread));
    Status::Runnable.publish(t.object(thread));
    let spawned = t.vm.spawn_as(peer, stack_size, move |t| {
        t.set_java_thread(object);
        set_native_name(&name_of(t, object));
        // An exception that escapes from `run` is still pending, and `exit` deals with it.
        _ = RUN.call(t, args![object]);
        exit(t);
    });
    spawned.map(drop).map_err(|_| {
        Status::New.publish(t.object(thread));
        strike_off(t, thread);
        t.throw_out_of_memory(
            "unable to create native thread: \
             possibly out of memory or process/resource limits reached",
        )
    })
}

/// Hands a pending exception to the uncaught exception handler, then ends the Java thread and
/// wakes those that have joined it. The OS thread stays attached, and may be adopted again.
pub fn exit(t: &mut Thread) {
    t.scope(|t| {
        let (thread, uncaught) = (Handle::from(t.java_thread()), t.catch());
        if thread.is_null() {
            return;
        }
        if !uncaught.is_null() && DISPATCH.call(t, args![thread, uncaught]).is_err() {
            let (class, name) = (t.class_of(t.catch()), name_of(t, thread));
            eprintln!(
                "\nException: {class} thrown from the UncaughtExceptionHandler in thread \"{name}\""
            );
        }
        // If the library fails to tidy up, there is nobody left to tell.
        _ = EXIT.call(t, args![thread]);
        t.catch();
        observer::get().inspect(|observer| observer.thread_ends(t.object(thread)));
        // `Thread.join` is a loop that waits on the thread's own monitor while it is alive.
        t.synchronized(thread, |t| {
            Status::Terminated.publish(t.object(thread));
            strike_off(t, thread);
            t.vm.locks.notify(t.object(thread), usize::MAX);
        });
        t.set_java_thread(Handle::NULL);
    });
}

/// Waits until every other thread that is alive is a daemon.
pub fn await_non_daemons(t: &mut Thread) {
    let key = t.java_thread().map_or(0, |thread| thread.get(&EETOP));
    t.blocking(|| {
        let mut roster = ROSTER.lock();
        let own = usize::from(roster.entries.get(&key).is_some_and(|entry| !entry.is_daemon));
        NON_DAEMON_LEFT.wait_while(&mut roster, |roster| roster.non_daemons > own);
    });
    observer::get().inspect(|observer| observer.outlived_others(t));
}

/// The name of a `java.lang.Thread`.
pub fn name_of(t: &Thread, thread: Handle) -> String {
    t.optional_text(NAME.get(t, thread)).unwrap_or_default()
}

/// Names the calling OS thread, for `top -H` and debuggers. Linux keeps the first 15 bytes.
pub fn set_native_name(name: &str) {
    let mut buffer = [0u8; 16];
    buffer[..15].iter_mut().zip(name.bytes()).for_each(|(to, byte)| *to = byte);
    // SAFETY: the buffer ends in a zero, and the call only reads it.
    unsafe { libc::prctl(libc::PR_SET_NAME, buffer.as_ptr()) };
}
