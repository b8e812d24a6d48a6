//! Where happens-before comes from (JLS 17.4.4): each action that is a release or an acquire.
//!
//! Nothing here knows of executors, queues or latches. They are built from volatile fields and
//! `Unsafe`, and the detector watches the library do that.

use std::ops::ControlFlow;
use std::time::Duration;

use ch03_runtime::Slot;
use ch03_runtime::heap::ARRAY_HEADER_SIZE;
use ch03_runtime::native::NativeFn;
use ch03_runtime::prelude::*;
use ch03_runtime::seam::Locks;
use ch03_runtime::thread::World;
use ch04_interpreter::observer::{self, Observer};

use super::report::Variable;
use super::shadow::Place;
use super::{DETECTOR, START};

const THREAD: &str = "java/lang/Thread";
const UNSAFE: &str = "jdk/internal/misc/Unsafe";

static INTERRUPTED: KnownField<bool> = KnownField::new(THREAD, "interrupted");
/// It turns to zero when the thread dies, and `isAlive` reads it.
static EETOP: KnownField<i64> = KnownField::new(THREAD, "eetop");
static STATUS: KnownField<i32> = KnownField::new(THREAD, "threadStatus");
static HOLDER: KnownField<Handle> = KnownField::new(THREAD, "holder");
static HELD_STATUS: KnownField<i32> =
    KnownField::new("java/lang/Thread$FieldHolder", "threadStatus");

/// An object's lock is at the offset of its mark word, which no field has.
const LOCK: Place = 0;

/// Turns the detector on, and returns locks that tell it what these ones do.
pub(crate) fn watch(locks: Box<dyn Locks>) -> Box<dyn Locks> {
    observer::install(&Edges);
    Box::new(WatchedLocks(locks))
}

/// Whether a class is the program's own, and not the JDK's.
fn is_own(class: ClassRef) -> bool {
    let is_jdks = |name: &str| name.starts_with("java.") || name.starts_with("jdk.");
    !class.loader.is_boot() && !class.module.name.as_deref().is_some_and(is_jdks)
}

/// Parts of `java.util.concurrent` publish through plain references and fences, which clocks
/// cannot follow. So we count the references in its fields and its arrays as volatile.
fn uses_fences(class: ClassRef) -> bool {
    class.name().starts_with("java/util/concurrent/")
}

/// Whether a field carries edges.
fn is_channel(field: FieldRef) -> bool {
    let is_fenced = uses_fences(field.class)
        && field.ty == BasicType::Reference
        && !field.access.contains(Access::FINAL);
    let is_life_sign = field.name() == "eetop" && field.class.name() == THREAD;
    field.access.contains(Access::VOLATILE) || is_fenced || is_life_sign
}

fn place_of(field: FieldRef) -> Place {
    field.offset as Place
}

struct Edges;

impl Observer for Edges {
    fn watches_field(&self, field: FieldRef) -> bool {
        is_channel(field) || is_own(field.class) && !field.access.contains(Access::FINAL)
    }

    fn watches_elements_in(&self, class: ClassRef) -> bool {
        is_own(class) || uses_fences(class)
    }

    fn watches_calls_of(&self, class: ClassRef) -> bool {
        class.name() == UNSAFE
    }

    // ANCHOR: field
    fn field(&self, holder: Ref<'_>, field: FieldRef, is_write: bool) {
        let (mut detector, place) = (DETECTOR.lock(), place_of(field));
        match (is_channel(field), is_write) {
            (true, true) => detector.release(holder, place),
            (true, false) => detector.acquire_soon(holder, place),
            (false, _) => detector.access(holder, place, Variable::Field(field), is_write),
        }
    }
    // ANCHOR_END: field

    fn element(&self, by: ClassRef, array: Ref<'_>, index: usize, is_write: bool) {
        let (ty, _) = array.as_array().expect("only an array has elements");
        let (mut detector, place) = (DETECTOR.lock(), ARRAY_HEADER_SIZE + index * ty.size());
        match (uses_fences(by), is_write) {
            (true, _) if ty != BasicType::Reference => {}
            (true, true) => detector.release(array, place),
            (true, false) => detector.acquire_soon(array, place),
            _ => detector.access(array, place, Variable::Element(array.class(), index), is_write),
        }
    }

    fn wrap(&'static self, method: MethodRef, body: NativeFn) -> NativeFn {
        let name = method.name();
        let is_volatile = |verb| name.starts_with(verb) && name.ends_with("Volatile");
        // ANCHOR: natives
        let (before, after): (Hook, Hook) = match (method.class.name(), name) {
            (UNSAFE, _) if name.starts_with("compareAnd") => (release_place, acquire_place),
            (UNSAFE, _) if is_volatile("put") => (release_place, nothing),
            (UNSAFE, _) if is_volatile("get") => (nothing, acquire_place),
            (UNSAFE, "putReference") => (release_if_fenced, nothing),
            (UNSAFE, "getReference") => (nothing, acquire_if_fenced),
            (THREAD, "start0") => (starting, nothing),
            (THREAD, "isAlive") => (nothing, asked_if_alive),
            (THREAD, _) if name.starts_with("sleep") => (nothing, woken),
            ("java/lang/Object", "wait" | "wait0") => (nothing, woken),
            ("java/lang/ref/Reference", "getAndClearReferencePendingList") => (nothing, collected),
            _ => return body,
        };
        // ANCHOR_END: natives
        Box::leak(Box::new(move |t: &mut Thread, method, arguments: &[Value]| {
            before(t, arguments);
            let result = body(t, method, arguments);
            after(t, arguments);
            result
        }))
    }

    fn thread_ends(&self, thread: Ref<'_>) {
        let (t, mut detector) = (thread.thread(), DETECTOR.lock());
        let status = match STATUS.find(t) {
            Some(field) => Some((thread, field)),
            None => thread.follow(&HOLDER).zip(HELD_STATUS.find(t)),
        };
        for (holder, field) in Some(thread).zip(EETOP.find(t)).into_iter().chain(status) {
            detector.release(holder, place_of(field));
        }
    }

    fn outlived_others(&self, t: &Thread) {
        DETECTOR.lock().acquire_everything(t);
    }
}

/// Something to do before or after a native method, given its arguments.
type Hook = fn(&Thread, &[Value]);

fn nothing(_: &Thread, _: &[Value]) {}

/// The variable that a method of `Unsafe` names, if it is in the heap.
fn named_place<'t>(t: &'t Thread, arguments: &[Value]) -> Option<(Ref<'t>, Place)> {
    Some((t.get(arguments[1].get())?, arguments[2].get::<i64>() as Place))
}

fn release_place(t: &Thread, arguments: &[Value]) {
    named_place(t, arguments).inspect(|&(object, place)| DETECTOR.lock().release(object, place));
}

fn acquire_place(t: &Thread, arguments: &[Value]) {
    named_place(t, arguments).inspect(|&(object, place)| DETECTOR.lock().acquire(object, place));
}

/// Whether the code that has called `Unsafe`, perhaps through a `VarHandle`, [`uses_fences`].
fn caller_uses_fences(t: &Thread) -> bool {
    let is_caller = |name: &str| name != UNSAFE && !name.starts_with("java/lang/invoke/");
    let caller = t.walk(|frame| match frame.method.class {
        class if is_caller(class.name()) => ControlFlow::Break(class),
        _ => ControlFlow::Continue(()),
    });
    caller.is_some_and(uses_fences)
}

fn release_if_fenced(t: &Thread, arguments: &[Value]) {
    if caller_uses_fences(t) {
        release_place(t, arguments);
    }
}

fn acquire_if_fenced(t: &Thread, arguments: &[Value]) {
    if caller_uses_fences(t) {
        acquire_place(t, arguments);
    }
}

fn starting(t: &Thread, arguments: &[Value]) {
    DETECTOR.lock().release(t.object(arguments[0].get()), START);
}

/// Early updates of JDK 17 leave `isAlive` to the VM.
fn asked_if_alive(t: &Thread, arguments: &[Value]) {
    let thread = t.object(arguments[0].get());
    EETOP.find(t).inspect(|&field| DETECTOR.lock().acquire(thread, place_of(field)));
}

/// If a sleep has ended in an exception, it was the VM that read the thread's volatile flag.
fn woken(t: &Thread, _: &[Value]) {
    if let (Some(_), Some(thread), Some(flag)) = (t.pending(), t.java_thread(), INTERRUPTED.find(t))
    {
        DETECTOR.lock().acquire(thread, place_of(flag));
    }
}

/// Finalizers and cleaners come after a collection, which came after everything.
fn collected(t: &Thread, _: &[Value]) {
    DETECTOR.lock().acquire_everything(t);
}

struct WatchedLocks(Box<dyn Locks>);

/// JDK 17 locks a thread's group as the thread starts and as it ends. No program may count on
/// that, and it would hide every race between two threads that happened not to overlap.
fn carries_edges(lock: Ref<'_>) -> bool {
    lock.class().name() != "java/lang/ThreadGroup"
}

fn locked(lock: Ref<'_>) {
    if carries_edges(lock) {
        DETECTOR.lock().acquire(lock, LOCK);
    }
}

fn unlocking(lock: Ref<'_>) {
    DETECTOR.lock().release(lock, LOCK);
}

impl Locks for WatchedLocks {
    fn try_enter(&self, object: Ref<'_>) -> bool {
        self.0.try_enter(object).then(|| locked(object)).is_some()
    }

    // ANCHOR: locks
    fn enter(&self, t: &mut Thread, object: Handle) {
        self.0.enter(t, object);
        locked(t.object(object));
    }

    fn exit(&self, object: Ref<'_>) -> bool {
        unlocking(object);
        self.0.exit(object)
    }

    fn wait(&self, t: &mut Thread, object: Handle, timeout: Option<Duration>) -> bool {
        unlocking(t.object(object));
        let notified = self.0.wait(t, object, timeout);
        locked(t.object(object));
        notified
    }
    // ANCHOR_END: locks

    fn holds(&self, object: Ref<'_>) -> bool {
        self.0.holds(object)
    }

    fn notify(&self, object: Ref<'_>, count: usize) {
        self.0.notify(object, count);
    }

    fn clean(&self, world: &World<'_>) {
        self.0.clean(world);
    }

    fn roots(&self, visit: &mut dyn FnMut(&Slot)) {
        self.0.roots(visit);
    }
}
