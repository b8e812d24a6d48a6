//! The places where later chapters, and your own exercises, plug in.
//!
//! These traits serve slow paths. What must be fast reads plain data that the installed part has
//! set: the bounds of a [`Tlab`](crate::heap::Tlab), a method's entry, a mark word. The
//! remaining seams are [`FrameKind`](crate::thread::FrameKind) and [`Sink`](crate::event::Sink).

use std::any::Any;
use std::ops::Range;
use std::time::Duration;

use crate::class::State;
use crate::heap::{Barrier, Cause, Generations, Usage};
use crate::native::NativeFn;
use crate::string::Candidate;
use crate::thread::World;
use crate::{ClassRef, Handle, LoaderRef, MethodRef, Oop, Ref, Result, Root, Slot};
use crate::{Thread, Value, errors};

/// Runs Java code. Chapter 4 supplies one.
pub trait Engine: Send + Sync {
    /// Runs a method: see [`Thread::call`].
    fn call(&self, t: &mut Thread, method: MethodRef, arguments: &[Value]) -> Result<Value>;
    /// Initialises a class (JVMS 5.5).
    fn initialize(&self, t: &mut Thread, class: ClassRef) -> Result<()>;
    /// Makes an exception for the VM to throw.
    fn new_exception(&self, t: &mut Thread, class: ClassRef, text: Option<&str>) -> Result<Handle> {
        t.new_bare_exception(class, text)
    }
}

/// Owns the heap. The default is [`NeverCollect`](crate::heap::NeverCollect); chapters 8 and 9
/// supply real ones.
///
/// # Safety
/// A collector must hand out no byte that a reachable object is using, and may move objects only
/// while the [`World`] is stopped, updating every [`Slot`] that refers to them.
// ANCHOR: collector
pub unsafe trait Collector: Send + Sync {
    /// Its name, for logs.
    fn name(&self) -> &'static str;
    /// Finds a zeroed, aligned run of at least `least` bytes and at most `wanted`, collecting if
    /// it must. `None` means `OutOfMemoryError`.
    fn allocate(&self, t: &mut Thread, least: usize, wanted: usize) -> Option<Range<usize>>;
    /// Collects now. For [`Cause::Stress`], it may let the chance go by.
    fn collect(&self, t: &mut Thread, cause: Cause);
    /// How full the heap is.
    fn usage(&self) -> Usage;
    // ANCHOR_END: collector

    /// How full each generation is, if the heap has any.
    fn generations(&self) -> Option<Generations> {
        None
    }

    /// Whether to call `collect` wherever a collection could happen, to flush out stale pointers.
    fn wants_stress(&self) -> bool {
        false
    }

    /// What a new thread's stores of references must do. See also [`World::set_barrier`].
    fn barrier(&self) -> Barrier {
        Barrier::None
    }

    /// Under [`Barrier::Call`], hears of each reference that is about to go into an object.
    fn before_store(&self, _t: &Thread, _object: Oop, _slot: &Slot, _value: Option<Oop>) {}

    /// Under [`Barrier::Call`], hears of each [`Ref::keep_alive`].
    fn keep_alive(&self, _object: Oop) {}
}

/// Keeps one string for each text. Chapter 7 supplies one that forgets.
// ANCHOR: strings
pub trait StringTable: Any + Send + Sync {
    /// Returns the table's string with the candidate's text, adding the candidate if there is none.
    fn intern(&self, t: &mut Thread, candidate: Candidate<'_>) -> Result<Handle>;

    /// Visits the table's weak slots. `visit` clears the slot of a dead string and updates that of
    /// one that has moved, and the table then drops the entries that were cleared.
    fn sweep(&self, _world: &World<'_>, _visit: &mut dyn FnMut(&Slot)) {}
}
// ANCHOR_END: strings

/// Gives every object a lock and a set of waiting threads. The default is
/// [`PlainMonitors`](crate::thread::PlainMonitors); chapter 10 supplies cheaper locks.
pub trait Locks: Send + Sync {
    /// Locks an object if that needs no waiting, and says whether it did.
    fn try_enter(&self, object: Ref<'_>) -> bool;
    /// Locks an object, however long that takes.
    fn enter(&self, t: &mut Thread, object: Handle);
    /// Unlocks an object once. It returns false if this thread does not hold the lock.
    fn exit(&self, object: Ref<'_>) -> bool;
    /// Whether this thread holds the lock.
    fn holds(&self, object: Ref<'_>) -> bool;
    /// Lets go of a held lock until a notification, an interrupt or the timeout, then takes it
    /// again. It returns whether there was a notification.
    fn wait(&self, t: &mut Thread, object: Handle, timeout: Option<Duration>) -> bool;
    /// Wakes up to `count` of the threads that wait on an object whose lock is held.
    fn notify(&self, object: Ref<'_>, count: usize);
    /// Tidies up, each time that the world has stopped.
    fn clean(&self, world: &World<'_>);
    /// Visits the references that the locks hold.
    fn roots(&self, visit: &mut dyn FnMut(&Slot));
}

/// Finds the native methods that are not written in Rust. Chapter 5 supplies JNI.
pub trait Libraries: Send + Sync {
    /// Returns the method's body, or throws `UnsatisfiedLinkError`.
    fn find(&self, t: &mut Thread, method: MethodRef) -> Result<NativeFn>;
}

/// What a dynamic call site does once it is linked: an ordinary call, with one more argument.
#[derive(Clone, Copy, Debug)]
pub struct Linkage {
    /// The method to call. Its class is linked, and its parameters are of the site's kinds.
    pub method: MethodRef,
    /// An object to pass after the site's own arguments.
    pub appendix: Option<Root>,
}

/// Chooses, from the first and the last argument of a call, a method to take the call over with
/// the same arguments. `None` means `NullPointerException`.
pub type Selector = for<'t> fn(Option<Ref<'t>>, Option<Ref<'t>>) -> Option<MethodRef>;

/// Gives meaning to everything that is built on method handles. Chapter 6 supplies one.
pub trait Linker: Send + Sync {
    /// Links one `invokedynamic` instruction, given its entry in the caller's pool.
    fn call_site(&self, t: &mut Thread, caller: ClassRef, index: u16) -> Result<Linkage>;
    /// Links a call to a signature polymorphic method, given the descriptor at the call.
    fn polymorphic(
        &self,
        t: &mut Thread,
        caller: ClassRef,
        method: MethodRef,
        descriptor: &str,
    ) -> Result<Linkage>;
    /// Computes a `MethodType`, `MethodHandle` or `Dynamic` constant. Primitives come back as such.
    fn constant(&self, t: &mut Thread, class: ClassRef, index: u16) -> Result<Value>;
    /// The selector of a native method that only passes its call on, as `invokeBasic` does.
    fn selector(&self, method: MethodRef) -> Option<Selector>;
}

/// Turns the methods that run most into machine code. Chapter 11 supplies one.
pub trait Compiler: Send + Sync {
    /// How often a method may be called, or a loop go round, before [`Compiler::hot`] hears of it.
    /// With `None`, nothing is counted.
    fn patience(&self) -> Option<Patience> {
        None
    }

    /// A counter has run out: the one that is `word` words into the method's code.
    fn hot(&self, _t: &mut Thread, _method: MethodRef, _word: usize) {}

    /// A class has its vtable, and may have instances as soon as this returns.
    fn linking(&self, _t: &mut Thread, _class: ClassRef) {}

    /// These loaders are about to be freed.
    fn unloading(&self, _world: &World<'_>, _dead: &[LoaderRef]) {}
}

/// See [`Compiler::patience`].
#[derive(Clone, Copy, Debug)]
pub struct Patience {
    /// Calls of one method.
    pub calls: u32,
    /// Rounds of one loop.
    pub rounds: u32,
}

/// The part that is in a seam until a later chapter fills it. It says what it cannot do.
pub(crate) struct Missing;

impl Missing {
    fn refuse<T>(t: &mut Thread, what: &str, chapter: u32) -> Result<T> {
        let message = format!("this VM cannot {what} until chapter {chapter}");
        Err(t.throw(errors::UNSUPPORTED_OPERATION, message))
    }
}

impl Compiler for Missing {}

impl Engine for Missing {
    fn call(&self, t: &mut Thread, method: MethodRef, _: &[Value]) -> Result<Value> {
        Missing::refuse(t, &format!("run {method}"), 4)
    }

    fn initialize(&self, t: &mut Thread, class: ClassRef) -> Result<()> {
        t.link(class)?;
        if class.state() == State::Initialized {
            return Ok(());
        }
        Missing::refuse(t, &format!("initialise {class}"), 4)
    }
}

impl Libraries for Missing {
    fn find(&self, t: &mut Thread, method: MethodRef) -> Result<NativeFn> {
        Err(t.throw(errors::UNSATISFIED_LINK, format!("'{}'", method.external_name())))
    }
}

impl Linker for Missing {
    fn call_site(&self, t: &mut Thread, _: ClassRef, _: u16) -> Result<Linkage> {
        Missing::refuse(t, "link invokedynamic", 6)
    }

    fn polymorphic(&self, t: &mut Thread, _: ClassRef, _: MethodRef, _: &str) -> Result<Linkage> {
        Missing::refuse(t, "call through a handle", 6)
    }

    fn constant(&self, t: &mut Thread, _: ClassRef, _: u16) -> Result<Value> {
        Missing::refuse(t, "compute a dynamic constant", 6)
    }

    fn selector(&self, _: MethodRef) -> Option<Selector> {
        None
    }
}
