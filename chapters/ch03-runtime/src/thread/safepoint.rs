//! Stopping the world.
//!
//! A collector cannot move an object while another thread has its address in a register. So it
//! raises a flag in every thread and waits. A running thread *polls* its flag whenever it
//! jumps. A thread that blocks or runs C code declares itself *safe* first, so that
//! nobody waits for it, and looks at its flag on the way back.
//!
//! Invariant: the thread that stops the world holds the lock on the list of threads throughout.
//! Waiting for the world to restart is just waiting for that lock.

use std::ops::Range;
use std::ptr::{self, NonNull};
use std::sync::atomic::Ordering::{Relaxed, Release, SeqCst};

use parking_lot::{Mutex, MutexGuard};

use super::Record;
use crate::heap::{Barrier, Cause};
use crate::{Slot, Thread};

/// Another thread wants the world stopped.
const STOP: u32 = 1;
/// The collector wants to run at every safepoint.
const STRESS: u32 = 2;
/// Somebody has called `Thread.suspend`, and nobody has yet called `resume`.
const SUSPEND: u32 = 4;

/// The VM's threads.
#[derive(Default)]
pub(crate) struct Threads(Mutex<Vec<Member>>);

struct Member(NonNull<Thread>);

// SAFETY: other threads use only a thread's atomic fields, unless it is stopped.
unsafe impl Send for Member {}

impl Member {
    fn thread(&self) -> &Thread {
        // SAFETY: a thread leaves the list before it is dropped.
        unsafe { self.0.as_ref() }
    }
}

impl Threads {
    pub(super) fn add(&self, thread: &Thread) {
        if thread.vm.collector.wants_stress() {
            thread.requests.fetch_or(STRESS, Relaxed);
        }
        let mut list = self.0.lock();
        thread.barrier.set(thread.vm.collector.barrier());
        list.push(Member(thread.into()));
    }

    pub(super) fn remove(&self, thread: &Thread) {
        let mut list = self.lock_as(thread);
        thread.tlab.retire();
        list.retain(|member| !ptr::eq(member.thread(), thread));
    }

    // ANCHOR: lock_as
    /// Takes the lock. The thread is safe while it waits, and the world is running afterwards.
    fn lock_as(&self, thread: &Thread) -> MutexGuard<'_, Vec<Member>> {
        thread.is_safe.store(true, Release);
        let list = self.0.lock();
        thread.is_safe.store(false, Relaxed);
        list
    }
    // ANCHOR_END: lock_as
}

impl Thread {
    // ANCHOR: poll
    /// Whether this thread should call [`Thread::poll`].
    #[inline(always)]
    pub fn must_poll(&self) -> bool {
        self.requests.load(Relaxed) != 0
    }

    /// A safepoint: if another thread wants the world stopped, this one stops here.
    #[inline]
    pub fn poll(&mut self) {
        if self.must_poll() {
            self.serve_requests();
        }
    }
    // ANCHOR_END: poll

    #[cold]
    fn serve_requests(&mut self) {
        let requests = self.requests.load(SeqCst);
        if requests & STOP != 0 {
            MutexGuard::unlock_fair(self.vm.threads.lock_as(self));
        }
        while self.requests.load(SeqCst) & SUSPEND != 0 {
            self.is_safe.store(true, Release);
            self.peer.resumed.park(None);
            MutexGuard::unlock_fair(self.vm.threads.lock_as(self));
        }
        if requests & STRESS != 0 {
            self.vm.collector.collect(self, Cause::Stress);
        }
    }

    // ANCHOR: blocking
    /// Runs something that may take a while and that leaves the heap alone. The world can stop
    /// and restart in the meantime. `body` has no thread, so it can have no [`Ref`](crate::Ref).
    #[inline]
    pub fn blocking<R>(&mut self, body: impl FnOnce() -> R) -> R {
        // SAFETY: we have the thread mutably, so `body` cannot use it.
        unsafe { self.become_safe() };
        let result = body();
        self.become_unsafe();
        result
    }
    // ANCHOR_END: blocking

    /// Like [`Thread::must_poll`], for the helpers that this thread is waiting for to ask.
    pub fn poll_probe(&self) -> impl Fn() -> bool + Sync {
        let requests = &self.requests;
        move || requests.load(Relaxed) != 0
    }

    /// Keeps `-XX:+GCALot` away from this thread, which is one of the collector's own.
    pub fn exempt_from_stress(&self) {
        self.requests.fetch_and(!STRESS, SeqCst);
    }

    /// Whether it is between the two halves of [`Thread::blocking`].
    #[inline]
    pub fn is_safe(&self) -> bool {
        self.is_safe.load(Relaxed)
    }

    /// The first half of [`Thread::blocking`].
    ///
    /// # Safety
    /// Nothing may use the thread until [`Thread::become_unsafe`].
    #[inline]
    pub unsafe fn become_safe(&mut self) {
        self.is_safe.store(true, Release);
    }

    // ANCHOR: return
    /// The second half of [`Thread::blocking`].
    #[inline]
    pub fn become_unsafe(&mut self) {
        // We write our flag and then read theirs, while a thread that stops the world does the
        // reverse. With `SeqCst`, at least one of us sees the other.
        self.is_safe.store(false, SeqCst);
        if self.requests.load(SeqCst) != 0 {
            self.serve_requests();
        }
    }
    // ANCHOR_END: return

    // ANCHOR: stop
    /// Stops every other thread at a safepoint, runs `operation`, and restarts them.
    pub fn stop_the_world<R>(&mut self, operation: impl FnOnce(&World<'_>) -> R) -> R {
        let list = self.vm.threads.lock_as(self);
        let world = World { list: &list, current: self };
        let others = || world.threads().filter(|other| !ptr::eq(*other, world.current));
        others().for_each(|other| _ = other.requests.fetch_or(STOP, SeqCst));
        for other in others() {
            while !other.is_safe.load(SeqCst) {
                std::thread::yield_now();
            }
        }
        self.vm.locks.clean(&world);
        let result = operation(&world);
        others().for_each(|other| _ = other.requests.fetch_and(!STOP, SeqCst));
        MutexGuard::unlock_fair(list);
        result
    }
    // ANCHOR_END: stop
}

/// Where a root is.
#[derive(Clone, Copy)]
pub enum Origin<'w> {
    /// In this frame.
    Frame(&'w Record),
    /// In the place that this describes.
    Other(&'static str),
}

/// Proof that every thread but one is stopped.
pub struct World<'w> {
    list: &'w [Member],
    current: &'w Thread,
}

impl World<'_> {
    /// The thread that stopped the others.
    pub fn current(&self) -> &Thread {
        self.current
    }

    /// All the threads.
    pub fn threads(&self) -> impl Iterator<Item = &Thread> {
        self.list.iter().map(Member::thread)
    }

    /// Takes away every thread's allocation buffer, and returns the unused parts.
    pub fn retire_tlabs(&self) -> Vec<Range<usize>> {
        self.threads().map(|thread| thread.tlab.retire()).collect()
    }

    /// Keeps a thread stopped when the world restarts, or lets it go again.
    pub fn set_suspended(&self, thread: &Thread, is_suspended: bool) {
        if is_suspended {
            thread.requests.fetch_or(SUSPEND, SeqCst);
        } else {
            thread.requests.fetch_and(!SUSPEND, SeqCst);
            thread.peer.resumed.unpark();
        }
    }

    /// Changes what every thread does when it stores a reference.
    pub fn set_barrier(&self, barrier: Barrier) {
        self.threads().for_each(|thread| thread.barrier.set(barrier));
    }

    /// Like [`World::roots`], less those of the [loaders that may die](World::mortal_loaders).
    pub fn permanent_roots(&self, visit: &mut dyn FnMut(&Slot)) {
        self.visit_roots(false, |_, slot| visit(slot));
    }

    /// Visits, once each, the slots outside the heap that keep objects alive. Some hold null.
    pub fn roots(&self, visit: &mut dyn FnMut(&Slot)) {
        self.roots_with_origin(|_, slot| visit(slot));
    }

    /// Like [`World::roots`], and says where each slot is.
    pub fn roots_with_origin(&self, visit: impl FnMut(Origin<'_>, &Slot)) {
        self.visit_roots(true, visit);
    }

    fn visit_roots(&self, mortal_too: bool, mut visit: impl FnMut(Origin<'_>, &Slot)) {
        let vm = self.current.vm;
        for thread in self.threads() {
            thread.stack.roots(|record, slot| visit(Origin::Frame(record), slot));
            let handle = Origin::Other("a local handle");
            thread.locals.with(|locals| locals.iter().for_each(|slot| visit(handle, slot)));
            thread.held.roots(|slot| visit(Origin::Other("a held lock"), slot));
            visit(Origin::Other("a thread's own object"), &thread.object);
            visit(Origin::Other("a pending exception"), &thread.pending);
        }
        for loader in vm.loaders.lock().iter().filter(|loader| mortal_too || !loader.is_mortal) {
            loader.roots.for_each(&mut |slot| visit(Origin::Other("a loader's root"), slot));
        }
        vm.global_handles.for_each(&mut |slot| visit(Origin::Other("a global handle"), slot));
        vm.locks.roots(&mut |slot| visit(Origin::Other("a monitor"), slot));
        visit(Origin::Other("the pending references"), &vm.pending_references.head);
    }

    /// Visits the slots that do not keep objects alive. The collector clears or updates each.
    pub fn weak_roots(&self, visit: &mut dyn FnMut(&Slot)) {
        self.current.vm.weak_handles.for_each(visit);
        self.current.vm.strings.sweep(self, visit);
    }
}
