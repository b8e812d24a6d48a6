//! A Java thread is an OS thread, plus the state in this module.
//!
//! The [`Thread`] doubles as a token. Whoever has `&Thread` knows that no object will move;
//! whoever asks for `&mut Thread` is warning that they all might.

mod lock_stack;
mod monitor;
mod owner;
mod park;
mod plain_monitors;
mod safepoint;
mod stack;

use std::cell::Cell;
use std::marker::PhantomPinned;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};
use std::thread::JoinHandle;
use std::{io, ptr};

pub use lock_stack::LockStack;
pub use monitor::{Monitor, Monitors};
pub use owner::Owner;
pub use park::{Parker, Stalls, Status};
pub use plain_monitors::PlainMonitors;
pub(crate) use safepoint::Threads;
pub use safepoint::{Origin, World};
pub use stack::{Body, Frame, FrameKind, JavaStack, Record};

use crate::handle::Locals;
use crate::heap::{Barrier, Tlab};
use crate::os::Futex;
use crate::{Extensions, Handle, LoaderRef, Meta, Result, Slot, Vm, flag, os};

/// Native stack that is kept back for Rust and C code that does not check, and for throwing.
const HEADROOM: usize = 192 << 10;

thread_local! {
    static CURRENT: Cell<*mut Thread> = const { Cell::new(ptr::null_mut()) };
}

/// What the VM knows of one thread. Only that thread uses it, unless the [`World`] is stopped.
pub struct Thread {
    /// The VM.
    pub vm: &'static Vm,
    /// Its Java frames.
    pub stack: JavaStack,
    /// Where its new objects go.
    pub tlab: Tlab,
    /// The locks that it holds.
    pub held: LockStack,
    /// The part that other threads may use at any time.
    pub peer: Arc<Peer>,
    /// Later chapters' state.
    pub extensions: Extensions,
    barrier: Cell<Barrier>,
    /// Not zero when it has something to do at its next safepoint.
    requests: AtomicU32,
    /// Whether it has promised to stay away from the heap.
    is_safe: AtomicBool,
    /// Its `java.lang.Thread`.
    object: Slot,
    native_limit: usize,
    awaited: Cell<Option<Meta<Monitor>>>,
    random: Cell<u32>,
    pub(crate) pending: Slot,
    pub(crate) locals: Locals,
    pub(crate) tlab_size: Cell<usize>,
    pub(crate) uses_tlab: bool,
    pub(crate) out_of_memory: Cell<bool>,
    pub(crate) loading: Vec<(LoaderRef, Box<str>)>,
    /// Other threads hold pointers to this one, so `&mut Thread` must not promise to be unique.
    _shared: PhantomPinned,
}

/// Where machine code finds the private parts of a [`Thread`].
#[allow(missing_docs, reason = "the fields are documented")]
pub mod at {
    use std::mem::offset_of;

    use super::Thread;

    pub const TOP: i32 = offset_of!(Thread, stack.top) as i32;
    pub const TLAB_TOP: i32 = offset_of!(Thread, tlab.top) as i32;
    pub const TLAB_END: i32 = offset_of!(Thread, tlab.end) as i32;
    pub const BARRIER: i32 = offset_of!(Thread, barrier) as i32;
    pub const REQUESTS: i32 = offset_of!(Thread, requests) as i32;
    pub const OBJECT: i32 = offset_of!(Thread, object) as i32;
    pub const NATIVE_LIMIT: i32 = offset_of!(Thread, native_limit) as i32;
    pub const PENDING: i32 = offset_of!(Thread, pending) as i32;
}

/// The part of a thread that others can reach, and that may outlive it.
#[derive(Default)]
pub struct Peer {
    /// A number that is not zero, and that no other live thread has.
    pub id: AtomicU32,
    /// The permit of `LockSupport.park`.
    pub permit: Parker,
    /// What it sleeps on in `Thread.sleep` and `Object.wait`.
    pub wakeup: Parker,
    /// What it sleeps on while it is suspended.
    resumed: Parker,
    /// The bytes of heap that it has been given.
    pub allocated: AtomicU64,
    /// Its sleeps for a monitor's lock.
    pub blocked: Stalls,
    /// Its sleeps for anything else that Java can see.
    pub waited: Stalls,
}

/// A thread that is attached to the VM until this is dropped.
pub struct Attached(Box<Thread>);

impl Vm {
    /// Makes the calling OS thread one of the VM's.
    pub fn attach(&'static self) -> io::Result<Attached> {
        Ok(self.attach_with(JavaStack::new(default_stack_size())?, Arc::default()))
    }

    fn attach_with(&'static self, stack: JavaStack, peer: Arc<Peer>) -> Attached {
        static SEEDS: AtomicU32 = AtomicU32::new(1);
        peer.id.store(os::thread_id(), Relaxed);
        let mut thread = Box::new(Thread {
            vm: self,
            stack,
            tlab: Tlab::default(),
            held: LockStack::default(),
            peer,
            extensions: Extensions::default(),
            barrier: Cell::new(Barrier::None),
            requests: AtomicU32::new(0),
            is_safe: AtomicBool::new(false),
            object: Slot::default(),
            native_limit: os::stack_floor() + HEADROOM,
            random: Cell::new(SEEDS.fetch_add(1, Relaxed).wrapping_mul(0x9E37_79B9) | 1),
            awaited: Cell::new(None),
            pending: Slot::default(),
            locals: Locals::default(),
            tlab_size: Cell::new(0),
            // Under stress, every allocation must give the collector its chance.
            uses_tlab: flag::USE_TLAB.get() && !self.collector.wants_stress(),
            out_of_memory: Cell::new(false),
            loading: Vec::new(),
            _shared: PhantomPinned,
        });
        self.threads.add(&thread);
        CURRENT.set(&raw mut *thread);
        Attached(thread)
    }

    /// Starts an OS thread that is attached while it runs `body`.
    pub fn spawn<R: Send + 'static>(
        &'static self,
        stack_size: Option<usize>,
        body: impl FnOnce(&mut Thread) -> R + Send + 'static,
    ) -> io::Result<JoinHandle<R>> {
        self.spawn_as(Arc::default(), stack_size, body)
    }

    /// Like [`Vm::spawn`], with a peer that others can be given before the thread is running.
    pub fn spawn_as<R: Send + 'static>(
        &'static self,
        peer: Arc<Peer>,
        stack_size: Option<usize>,
        body: impl FnOnce(&mut Thread) -> R + Send + 'static,
    ) -> io::Result<JoinHandle<R>> {
        let size = stack_size.unwrap_or_else(default_stack_size).max(64 << 10);
        let stack = JavaStack::new(size)?;
        std::thread::Builder::new()
            .stack_size(size.saturating_mul(2).saturating_add(2 * HEADROOM))
            .spawn(move || body(self.attach_with(stack, peer).thread()))
    }
}

fn default_stack_size() -> usize {
    Some(flag::THREAD_STACK_SIZE.get().saturating_mul(1024)).filter(|&it| it > 0).unwrap_or(1 << 20)
}

impl Attached {
    /// The thread.
    pub fn thread(&mut self) -> &mut Thread {
        &mut self.0
    }
}

impl Drop for Attached {
    fn drop(&mut self) {
        // Only hand-written bytecode can leave a lock behind, and it must not stay locked for ever.
        for object in self.0.held.objects(&self.0) {
            self.0.vm.locks.exit(object);
        }
        CURRENT.set(ptr::null_mut());
        self.0.vm.threads.remove(&self.0);
    }
}

impl Thread {
    /// The calling OS thread's `Thread`, or null. Only code that is entered from C needs this.
    pub fn current() -> *mut Thread {
        CURRENT.get()
    }

    /// What it must do when it stores a reference.
    #[inline(always)]
    pub fn barrier(&self) -> Barrier {
        self.barrier.get()
    }

    /// Its number: see [`Peer::id`].
    #[inline]
    pub fn id(&self) -> u32 {
        self.peer.id.load(Relaxed)
    }

    /// Its `java.lang.Thread`, if it has one yet.
    #[inline]
    pub fn java_thread(&self) -> Option<crate::Ref<'_>> {
        self.object.get(self)
    }

    /// Gives it a `java.lang.Thread`.
    pub fn set_java_thread(&self, object: Handle) {
        self.object.put(self.get(object));
    }

    /// Throws `StackOverflowError` if the native stack is nearly full. Rust code that a Java
    /// program can make recurse must call this on the way down.
    #[inline]
    pub fn check_native_stack(&mut self) -> Result<()> {
        if os::stack_pointer() < self.native_limit {
            return Err(self.throw_stack_overflow());
        }
        Ok(())
    }

    /// The next number of this thread's xorshift sequence.
    pub(crate) fn next_random(&self) -> u32 {
        let mut x = self.random.get();
        x ^= x << 13;
        x ^= x >> 17;
        x ^= x << 5;
        self.random.set(x);
        x
    }
}
