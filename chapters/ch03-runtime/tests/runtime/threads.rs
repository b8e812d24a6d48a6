//! Stacks, safepoints and monitors.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread::JoinHandle;
use std::time::Duration;

use ch03_runtime::heap::LockState;
use ch03_runtime::prelude::*;
use ch03_runtime::thread::{Body, Record};
use pretty_assertions::assert_eq;

use crate::{failure, on_vm};

/// A `long[1]` that any thread may use, both as a lock and as what the lock guards.
fn counter(t: &mut Thread) -> Result<Handle> {
    t.array_from([0_i64]).map(|array| t.global(array))
}

fn read(t: &Thread, counter: Handle) -> i64 {
    t.object(counter).elements()[0].get()
}

fn write(t: &Thread, counter: Handle, value: i64) {
    t.object(counter).elements()[0].set(value);
}

fn spawn(t: &Thread, body: impl FnOnce(&mut Thread) + Send + 'static) -> JoinHandle<()> {
    t.vm.spawn(None, body).unwrap()
}

fn join(t: &mut Thread, threads: impl IntoIterator<Item = JoinHandle<()>>) {
    t.blocking(|| threads.into_iter().for_each(|thread| thread.join().unwrap()));
}

#[test]
fn a_stack_holds_fewer_frames_the_larger_they_are() {
    on_vm(|t| {
        for frame_slots in [0, 5, 100] {
            let fill = move |t: &mut Thread| {
                let body = Body { frame_slots, ..Body::BOUNDARY };
                let base = t.stack.top();
                // SAFETY: the frames hold nothing, and are popped before `body` goes.
                unsafe {
                    let depth =
                        std::iter::from_fn(|| t.stack.push(&body, std::ptr::null())).count();
                    t.stack.set_top(base);
                    depth
                }
            };
            let thread = t.vm.spawn(Some(64 << 10), fill).unwrap();
            let (room, record) = (128 << 10, size_of::<Record>());
            let expected = (room - record) / (record + 8 * frame_slots as usize);
            assert_eq!(t.blocking(|| thread.join().unwrap()), expected);
        }
        assert!(t.vm.spawn(Some(1 << 59), |_| ()).is_err());
        Ok(())
    });
}

#[test]
fn rust_code_that_recurses_gets_a_stack_overflow_error() {
    fn dive(t: &mut Thread) -> Result<usize> {
        t.check_native_stack()?;
        std::hint::black_box(dive(t)).map(|depth| depth + 1)
    }
    on_vm(|t| {
        let result = dive(t);
        assert_eq!(failure(t, result), "java.lang.StackOverflowError");
        Ok(())
    });
}

#[test]
fn no_thread_runs_while_the_world_is_stopped() {
    static RUNNING: AtomicUsize = AtomicUsize::new(0);
    static STOPPED: AtomicBool = AtomicBool::new(false);
    fn work(t: &mut Thread, seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        for _ in 0..300 {
            RUNNING.fetch_add(1, SeqCst);
            (0..100).for_each(|_| assert!(!STOPPED.load(SeqCst)));
            RUNNING.fetch_sub(1, SeqCst);
            match random.u8(..8) {
                0 => t.stop_the_world(|_| {
                    assert!(!STOPPED.swap(true, SeqCst));
                    std::thread::yield_now();
                    assert_eq!(RUNNING.load(SeqCst), 0);
                    STOPPED.store(false, SeqCst);
                }),
                1 | 2 => t.blocking(std::thread::yield_now),
                _ => t.poll(),
            }
        }
    }
    on_vm(|t| {
        // Threads come and go while others are stopping the world.
        let threads: Vec<_> = (0..6).map(|seed| spawn(t, move |t| work(t, seed))).collect();
        join(t, threads);
        assert_eq!(t.stop_the_world(|world| world.threads().count()), 1);
        Ok(())
    });
}

#[test]
fn a_monitor_admits_one_thread_even_while_idle_ones_are_taken_back() {
    on_vm(|t| {
        let counter = counter(t)?;
        let increment = move |t: &mut Thread| {
            let value = read(t, counter);
            t.synchronized(counter, Thread::poll);
            write(t, counter, value + 1);
        };
        let work = move |t: &mut Thread| {
            for round in 0..5000 {
                t.synchronized(counter, increment);
                if round % 250 == 0 {
                    t.stop_the_world(|_| ());
                }
            }
        };
        let threads = [(); 4].map(|()| spawn(t, work));
        join(t, threads);
        assert_eq!(read(t, counter), 20_000);
        Ok(())
    });
}

#[test]
fn an_idle_monitor_is_taken_back_and_the_hash_stays() {
    on_vm(|t| {
        let object = counter(t)?;
        let has_monitor = |t: &mut Thread| {
            t.stop_the_world(|_| ());
            t.object(object).mark().lock(LockState::Monitor).is_some()
        };
        let hash = t.synchronized(object, |t| {
            assert!(has_monitor(t));
            t.object(object).identity_hash()
        });
        assert!(!has_monitor(t));
        assert_eq!(t.object(object).identity_hash(), hash);
        Ok(())
    });
}

#[test]
fn threads_take_turns_by_waiting_and_notifying() {
    on_vm(|t| {
        let turn = counter(t)?;
        let play = move |t: &mut Thread, seat: i64| {
            while read(t, turn) % 3 != seat {
                t.wait(turn, None).unwrap();
            }
            write(t, turn, read(t, turn) + 1);
            t.notify(turn, usize::MAX).unwrap();
        };
        // Each holds the lock twice over, and `wait` must let go of both.
        let round = move |t: &mut Thread, seat| {
            t.synchronized(turn, |t| t.synchronized(turn, |t| play(t, seat)));
        };
        let threads = [0, 1, 2].map(|it| spawn(t, move |t| (0..200).for_each(|_| round(t, it))));
        join(t, threads);
        assert_eq!(read(t, turn), 600);
        Ok(())
    });
}

#[test]
fn only_the_owner_may_wait_and_it_has_the_lock_again_after_a_timeout() {
    on_vm(|t| {
        let object = counter(t)?;
        let result = t.wait(object, None);
        let expected = "java.lang.IllegalMonitorStateException: current thread is not owner";
        assert_eq!(failure(t, result), expected);
        assert!(!t.vm.locks.exit(t.object(object)));
        t.synchronized(object, |t| {
            t.wait(object, Some(Duration::from_millis(1)))?;
            t.check_owner(object)
        })
    });
}
