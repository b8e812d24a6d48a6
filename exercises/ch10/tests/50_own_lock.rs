use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::time::Duration;

use super::WordLocks;
use ch03_runtime::heap::{Cause, LockState, MarkWord};
use ch03_runtime::prelude::*;
use exercises_ch10::crowd::{Other, new_object};
use pretty_assertions::assert_eq;

fn yours(vm: VmBuilder) -> VmBuilder {
    vm.locks(|| Box::new(WordLocks::default()))
}

/// Runs a test on a VM that has your locks and a collector that moves, and gives it an object.
fn on(test: fn(&mut Thread, Handle)) {
    jdk_samples::isolated(|| {
        let vm = yours(ch08_gc_algorithms::install(ch03_runtime::vm()));
        let outcome = ch03_runtime::lab::run(vm, move |t| {
            let object = new_object(t);
            test(t, object);
            Ok(())
        });
        outcome.expect("the VM runs");
    });
}

fn try_enter(t: &Thread, object: Handle) -> bool {
    t.vm.locks.try_enter(t.object(object))
}

fn exit(t: &Thread, object: Handle) -> bool {
    t.vm.locks.exit(t.object(object))
}

fn holds(t: &Thread, object: Handle) -> bool {
    t.vm.locks.holds(t.object(object))
}

/// Whether another thread could take the lock now.
fn is_free(t: &mut Thread, object: Handle) -> bool {
    Other::start(t, move |t| try_enter(t, object) && exit(t, object)).finish(t)
}

/// Replaces the hash in a mark word, as a thread that asks for the first time does.
fn set_hash(object: Ref<'_>, hash: u32) {
    let mut mark = object.mark();
    // SAFETY: no table has the object in it.
    while !unsafe { object.replace_mark(mark, mark.with_hash(hash)) } {
        mark = object.mark();
    }
}

#[test]
fn a_lock_has_one_owner_at_a_time() {
    on(|t, object| {
        assert!(!holds(t, object) && !exit(t, object), "nobody has locked it yet");
        assert!(try_enter(t, object) && holds(t, object));
        let stranger = move |t: &mut Thread| [try_enter, holds, exit].map(|ask| ask(t, object));
        assert_eq!(Other::start(t, stranger).finish(t), [false; 3], "try_enter, holds, exit");
        assert!(exit(t, object) && !holds(t, object) && is_free(t, object));
    });
}

#[test]
fn the_lock_is_in_the_word_and_leaves_the_rest_alone() {
    on(|t, object| {
        t.vm.collector.collect(t, Cause::AllocationFailure);
        let age = t.object(object).mark().age();
        assert!(try_enter(t, object));
        assert!(t.object(object).mark().lock(LockState::Thin).is_some(), "the state is not Thin");
        let hash = t.object(object).identity_hash() as u32;
        assert!(exit(t, object));
        let expected = (0..age).fold(MarkWord(0).with_hash(hash), |word, _| word.older());
        assert_eq!(t.object(object).mark(), expected);
    });
}

#[test]
fn a_hash_that_arrives_meanwhile_is_not_lost_and_is_not_a_rival() {
    static IS_DONE: AtomicU32 = AtomicU32::new(0);
    on(|t, object| {
        let hasher = Other::start(t, move |t| {
            let is_kept = (1..300_000).all(|hash| {
                let before = t.object(object).mark().hash();
                set_hash(t.object(object), hash);
                before == hash - 1
            });
            IS_DONE.store(1, SeqCst);
            is_kept
        });
        while IS_DONE.load(SeqCst) == 0 {
            assert!(try_enter(t, object), "the lock was free");
            assert!(exit(t, object) && !holds(t, object), "the lock was not freed");
        }
        assert!(hasher.finish(t), "a hash was overwritten");
    });
}

// STAGE 2

#[test]
fn the_owner_may_enter_again_and_must_exit_as_often() {
    on(|t, object| {
        for depth in (2..=18).chain([64, 65, 1000]) {
            assert!((0..depth).all(|_| try_enter(t, object)), "the owner was refused");
            assert!((1..depth).all(|_| exit(t, object)));
            assert!(holds(t, object) && !is_free(t, object), "{depth} holds ended early");
            assert!(exit(t, object) && !exit(t, object), "{depth} holds did not end");
            assert_eq!(t.object(object).mark(), MarkWord(0));
        }
    });
}

#[test]
fn eight_holds_need_only_the_word() {
    on(|t, object| {
        let mut words = std::collections::HashSet::new();
        for _ in 0..8 {
            assert!(try_enter(t, object));
            assert!(words.insert(t.object(object).mark().0), "the word is not counting");
        }
        assert!(!t.held.contains(t.object(object)));
    });
}

#[test]
fn deep_holds_on_two_objects_are_kept_apart_when_they_move() {
    on(|t, first| {
        let second = new_object(t);
        assert!((0..20).all(|_| try_enter(t, first) && try_enter(t, second)));
        t.vm.collector.collect(t, Cause::AllocationFailure);
        for object in [first, second] {
            assert_eq!((0..50).filter(|_| exit(t, object)).count(), 20);
        }
    });
}

// STAGE 3

/// Starts a thread that takes the lock and frees it, and waits until that has gone to sleep.
fn contender(t: &mut Thread, object: Handle) -> Other<bool> {
    let other = Other::start(t, move |t| t.synchronized(object, |t| holds(t, object)));
    other.wait_until_asleep(t);
    other
}

#[test]
fn a_contender_sleeps_until_the_last_exit() {
    on(|t, object| {
        assert!(try_enter(t, object));
        let other = contender(t, object);
        assert!(holds(t, object) && try_enter(t, object) && exit(t, object));
        other.wait_until_asleep(t);
        assert!(exit(t, object) && other.finish(t));
        assert_eq!(t.object(object).mark().with_hash(0), MarkWord(0));
    });
}

#[test]
fn every_sleeper_gets_its_turn_though_the_object_has_moved() {
    on(|t, object| {
        assert!(try_enter(t, object));
        let others = [(); 3].map(|()| contender(t, object));
        let before = t.object(object).oop();
        t.vm.collector.collect(t, Cause::AllocationFailure);
        assert!(t.object(object).oop() != before && exit(t, object));
        assert!(others.into_iter().all(|other| other.finish(t)));
    });
}

#[test]
fn four_threads_count_without_losing_a_step() {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    on(|t, object| {
        let step = |t: &mut Thread| {
            let seen = COUNT.load(SeqCst);
            if seen.is_multiple_of(500) {
                t.blocking(|| std::thread::sleep(Duration::from_micros(50)));
            }
            COUNT.store(seen + 1, SeqCst);
        };
        let count = move |t: &mut Thread| (0..20_000).for_each(|_| t.synchronized(object, step));
        [(); 4].map(|()| Other::start(t, count)).into_iter().for_each(|other| other.finish(t));
        assert_eq!(COUNT.load(SeqCst), 80_000);
    });
}

// STAGE 4

/// Starts a thread that waits on an object, and says whether it was notified.
fn waiter(t: &mut Thread, object: Handle) -> Other<bool> {
    let wait = move |t: &mut Thread| {
        t.peer.wakeup.unpark(); // Left over from some earlier sleep.
        t.vm.locks.wait(t, object, None) && holds(t, object)
    };
    let other = Other::start(t, move |t| t.synchronized(object, wait));
    other.wait_until_asleep(t);
    other
}

fn notify(t: &mut Thread, object: Handle, count: usize) {
    t.synchronized(object, |t| t.vm.locks.notify(t.object(object), count));
}

#[test]
fn waiting_gives_up_every_hold_and_gets_them_all_back() {
    on(|t, object| {
        let other = Other::start(t, move |t| {
            (0..12).for_each(|_| t.vm.locks.enter(t, object));
            (t.vm.locks.wait(t, object, None), (0..50).filter(|_| exit(t, object)).count())
        });
        other.wait_until_asleep(t);
        assert!(is_free(t, object), "the waiter still has the lock");
        notify(t, object, 1);
        assert_eq!(other.finish(t), (true, 12));
    });
}

#[test]
fn notify_wakes_the_earliest_waiter_on_that_object_and_no_other() {
    on(|t, object| {
        let twin = new_object(t);
        [object, twin].into_iter().for_each(|it| set_hash(t.object(it), 42));
        let [apart, first, second, third] = [twin, object, object, object].map(|it| waiter(t, it));
        t.vm.collector.collect(t, Cause::AllocationFailure);
        notify(t, object, 1);
        assert!(first.finish(t));
        second.wait_until_asleep(t);
        notify(t, object, usize::MAX);
        assert!(second.finish(t) && third.finish(t));
        apart.wait_until_asleep(t);
    });
}

#[test]
fn waiting_for_the_lock_is_not_waiting_for_a_notification() {
    on(|t, object| {
        let waiter = waiter(t, object);
        assert!(try_enter(t, object));
        let contender = contender(t, object);
        assert!(exit(t, object) && contender.finish(t));
        waiter.wait_until_asleep(t);
        notify(t, object, 1);
        assert!(waiter.finish(t));
    });
}

#[test]
fn a_waiter_that_has_timed_out_uses_up_no_notification() {
    on(|t, object| {
        let briefly = Some(Duration::from_millis(1));
        assert!(
            t.synchronized(object, |t| !t.vm.locks.wait(t, object, briefly) && holds(t, object))
        );
        let other = waiter(t, object);
        notify(t, object, 1);
        assert!(other.finish(t));
    });
}

#[test]
fn the_jdk_boots_and_runs_a_pipeline() {
    let source = r#"class Main {
        static class Slot {
            Integer item;
            synchronized void put(int next) throws InterruptedException {
                while (item != null) wait();
                item = next;
                notifyAll();
            }
            synchronized int take() throws InterruptedException {
                while (item == null) wait();
                try { return item; } finally { item = null; notifyAll(); }
            }
        }

        static int run() throws InterruptedException {
            Slot slot = new Slot();
            var taken = new java.util.Vector<Integer>();
            Thread[] workers = new Thread[3];
            for (int i = 0; i < workers.length; i++) {
                workers[i] = new Thread(() -> {
                    try {
                        while (true) taken.add(slot.take());
                    } catch (InterruptedException done) {
                        // That is how a worker is told to stop.
                    }
                });
                workers[i].start();
            }
            for (int i = 1; i <= 2000; i++) {
                slot.put(i);
                if (i % 500 == 0) System.gc();
            }
            slot.put(0);
            for (Thread worker : workers) worker.interrupt();
            for (Thread worker : workers) worker.join();
            return taken.stream().mapToInt(it -> it).sum();
        }
    }"#;
    jdk_samples::isolated(|| {
        assert_eq!(exercises_ch10::run_java(yours(ch10_jmm::vm()), source), (1..=2000).sum());
    });
}
