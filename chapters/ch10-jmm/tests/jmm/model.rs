//! The lock-word protocol under `loom`, which tries every interleaving of a few threads, and every
//! stale value that the orderings allow. The two files below are the ones that the VM runs.

#![allow(dead_code, reason = "the models need only part of each file")]

#[path = "../../../ch03-runtime/src/thread/owner.rs"]
mod owner;
#[path = "../../src/locks/word.rs"]
mod word;

use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, SeqCst};

use ch03_runtime::heap::{LockState, MarkWord};
use loom::cell::Cell;
use loom::sync::atomic::{AtomicU32, AtomicU64};
use loom::sync::{Condvar, Mutex};
use owner::Owner;
use word::{Attempt, Header, Lock};

/// What the kernel promises of a futex. If a wake-up is lost, `loom` reports a deadlock.
#[derive(Default)]
struct Futex {
    word: AtomicU32,
    queue: Mutex<()>,
    woken: Condvar,
}

impl Futex {
    fn sleep_if(&self, expected: u32) {
        let queue = self.queue.lock().unwrap();
        // The kernel reads the latest value, as only an update is sure to.
        if self.word.compare_exchange(expected, expected, Relaxed, Relaxed).is_ok() {
            drop(self.woken.wait(queue));
        }
    }

    fn wake_one(&self) {
        let _queue = self.queue.lock().unwrap();
        self.woken.notify_one();
    }
}

impl Deref for Futex {
    type Target = AtomicU32;

    fn deref(&self) -> &AtomicU32 {
        &self.word
    }
}

/// An object, the monitor that it may get, and a field. `loom` fails if two uses of the field are
/// not ordered.
struct Object {
    mark: AtomicU64,
    monitor: Owner,
    pool: Mutex<()>,
    field: Cell<usize>,
}

// SAFETY: `loom` runs one thread at a time, and checks each use of the cell.
unsafe impl Sync for Object {}

impl Header for &Object {
    fn mark(self) -> MarkWord {
        MarkWord(self.mark.load(Acquire))
    }

    fn replace(self, old: MarkWord, new: MarkWord) -> bool {
        self.mark.compare_exchange(old.0, new.0, SeqCst, Relaxed).is_ok()
    }

    fn with_monitor<R>(self, action: impl FnOnce(&Owner) -> R) -> R {
        action(&self.monitor)
    }

    fn release_monitor(self) {
        self.monitor.release();
    }
}

const HASH: u32 = 0x5eed;

impl Object {
    fn inflate(&self) {
        let _pool = self.pool.lock().unwrap();
        if Lock::of(self.mark()) != Lock::Inflated {
            word::inflate(self, &self.monitor, 7);
        }
    }

    // ANCHOR: increment
    fn lock(&self, me: u32) {
        match word::try_lock(self, me, || false) {
            Attempt::Taken => {}
            Attempt::Busy => {
                self.inflate();
                self.monitor.acquire(me);
            }
            other => panic!("{other:?}"),
        }
    }

    fn increment(&self, me: u32) {
        self.lock(me);
        self.field.set(self.field.get() + 1);
        word::unlock(self, LockState::Unlocked);
    }
    // ANCHOR_END: increment

    fn hash(&self, _: u32) {
        let mut mark = self.mark();
        while !self.replace(mark, mark.with_hash(HASH)) {
            mark = self.mark();
        }
    }
}

/// Runs each body as a thread, in every way that needs at most this many pre-emptions.
fn check(preemptions: Option<usize>, bodies: &'static [fn(&Object, u32)], after: fn(&Object)) {
    let mut model = loom::model::Builder::new();
    model.preemption_bound = preemptions.map(|bound| bound + usize::from(jdk_samples::full()));
    model.check(move || {
        let (monitor, pool) = Default::default();
        let mark = AtomicU64::new(MarkWord::default().older().0);
        let object = Arc::new(Object { mark, monitor, pool, field: Cell::new(0) });
        let spawn = |(&body, me): (&fn(&Object, u32), u32)| {
            let object = object.clone();
            loom::thread::spawn(move || body(&object, me))
        };
        let others: Vec<_> = bodies[1..].iter().zip(2..).map(spawn).collect();
        bodies[0](&object, 1);
        others.into_iter().for_each(|thread| thread.join().unwrap());
        assert_eq!((object.mark().age(), object.monitor.get()), (1, 0));
        assert!(!matches!(Lock::of(object.mark()), Lock::Thin(_)));
        after(&object);
    });
}

#[test]
fn two_threads_exclude_each_other_however_the_inflation_falls() {
    check(None, &[Object::increment, Object::increment], |it| assert_eq!(it.field.get(), 2));
}

#[test]
fn no_wake_up_is_lost_among_three_threads() {
    let bodies = &[Object::increment as fn(&_, _); 3];
    check(Some(3), bodies, |it| assert_eq!(it.field.get(), 3));
}

#[test]
fn a_hash_survives_locking_and_inflation() {
    check(Some(3), &[Object::increment, Object::increment, Object::hash], |it| {
        assert_eq!((it.field.get(), it.mark().hash()), (2, HASH));
    });
}

#[test]
fn the_owner_can_reenter_while_another_thread_inflates() {
    fn twice(object: &Object, me: u32) {
        object.lock(me);
        assert_eq!(word::try_lock(object, me, || false), Attempt::Mine);
        object.field.set(object.field.get() + 1);
        word::unlock(object, LockState::Unlocked);
    }
    check(None, &[twice, Object::increment], |it| assert_eq!(it.field.get(), 2));
}

#[test]
fn the_owner_can_inflate_to_wait_while_another_thread_inflates_to_enter() {
    fn wait(object: &Object, me: u32) {
        object.lock(me);
        object.inflate();
        object.monitor.release();
        object.monitor.acquire(me);
        object.field.set(object.field.get() + 1);
        word::unlock(object, LockState::Unlocked);
    }
    check(Some(5), &[wait, Object::increment], |it| assert_eq!(it.field.get(), 2));
}

#[test]
fn only_one_thread_gets_a_bias_and_it_can_give_it_up_under_a_hash() {
    fn claim(object: &Object, me: u32) {
        match word::try_lock(object, me, || true) {
            Attempt::Mine => {
                object.field.set(object.field.get() + 1);
                assert!(word::unbias(object, true));
                word::unlock(object, LockState::Unbiased);
            }
            Attempt::Taken => word::unlock(object, LockState::Unbiased),
            Attempt::Busy | Attempt::Reserved => {}
        }
    }
    check(Some(3), &[claim, claim, Object::hash], |it| {
        let mark = it.mark();
        assert_eq!((it.field.get(), mark.hash(), Lock::of(mark)), (1, HASH, Lock::Unbiased));
    });
}
