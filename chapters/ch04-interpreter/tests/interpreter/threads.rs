//! What can only be seen from inside the process: native stack depth, races and locks.

use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use ch03_runtime::lab;
use ch03_runtime::prelude::*;
use jdk_samples::{compile, isolated, sample};

use crate::program::Program;
use crate::running::SEEDS;
use crate::{generator, vm_with};

/// A return is a jump too. So if any handler calls the next, its frame is never taken back, and
/// the native stack is deeper after the program than before.
fn check_native_stack(folder: &std::path::Path, main: &str) {
    let probe = Program::assemble(&format!(
        "\n.class Probe
        .method static native here()J
        .end method
        .method static growth()J
            invokestatic Probe/here()J
            aconst_null
            invokestatic {main}/main([Ljava/lang/String;)V
            invokestatic Probe/here()J
            lsub
            lreturn
        .end method"
    ));
    let here = |_: &mut Thread| {
        let local = 0u8;
        Ok(std::hint::black_box(&raw const local).addr() as i64)
    };
    let vm = vm_with([folder.into(), probe.folder.path().into()]).native("Probe", "here", here);
    let growth = lab::run(vm, |t| {
        let class = t.boot_class("Probe")?;
        t.invoke_named(class, ("growth", "()J"), &[])
    });
    assert_eq!(growth.unwrap(), Value::Long(0));
}

macro_rules! constant_stack {
    ($($test:ident: $folder:expr, $main:literal;)*) => {$(
        #[test]
        fn $test() {
            isolated(|| check_native_stack($folder.path(), $main));
        }
    )*};
}

constant_stack! {
    numbers_take_no_native_stack: sample("ch04/EveryNumber").classes(), "EveryNumber";
    objects_take_no_native_stack: sample("ch04/EveryObject").classes(), "EveryObject";
    exceptions_take_no_native_stack: sample("ch04/EveryThrow").classes(), "EveryThrow";
    odd_calls_take_no_native_stack: Program::named("dispatch").folder, "Main";
    random_code_takes_no_native_stack: Program::assemble(&generator::class(0..SEEDS)).folder, "Main";
}

const RACE: &str = "
    class Slow {
        static int value = 1;
        static int get() { return value; }
        final int seen = value;
        static {
            // Each instruction runs once from in here, which must not make it quick for the others.
            for (int way = 0; way < 3; way++) Race.read(way);
            Race.linger();
            if (Race.fails) throw new IllegalStateException();
            value = 2;
        }
    }
    class Race {
        static boolean fails;
        static native void linger();
        static int read(int way) { return way == 0 ? Slow.value : way == 1 ? Slow.get() : new Slow().seen; }
        static int run(int way, boolean fail) {
            fails = fail;
            try { return read(way); }
            catch (ExceptionInInitializerError e) { return -1; }
            catch (NoClassDefFoundError e) { return -2; }
        }
    }";

/// Six threads arrive while a seventh is in the initialiser. Returns what each saw, that one first.
fn race(fail: bool) -> Vec<i32> {
    static RUNS: AtomicI32 = AtomicI32::new(0);
    static ARRIVED: AtomicI32 = AtomicI32::new(0);
    fn wait_for(t: &mut Thread, counter: &AtomicI32, count: i32) {
        while counter.load(SeqCst) < count {
            t.blocking(|| std::thread::sleep(Duration::from_millis(1)));
        }
    }
    let linger = |t: &mut Thread| {
        RUNS.fetch_add(1, SeqCst);
        wait_for(t, &ARRIVED, 7);
        t.blocking(|| std::thread::sleep(Duration::from_millis(50)));
        Ok(())
    };
    let vm = vm_with([compile(RACE).path().into()]).native("Race", "linger", linger);
    let seen = lab::run(vm, move |t| {
        let class = t.boot_class("Race")?;
        let racer = |n: i32| {
            t.vm.spawn(None, move |t| {
                wait_for(t, &RUNS, n.min(1));
                ARRIVED.fetch_add(1, SeqCst);
                t.invoke_named(class, ("run", "(IZ)I"), args![n % 3, fail]).unwrap().get()
            })
        };
        let racers: Vec<_> = (0..7).map(racer).collect();
        Ok(t.blocking(|| racers.into_iter().map(|it| it.unwrap().join().unwrap()).collect()))
    });
    assert_eq!(RUNS.load(SeqCst), 1);
    seen.unwrap()
}

#[test]
fn latecomers_wait_for_the_one_initialiser() {
    isolated(|| assert_eq!(race(false), [2; 7]));
}

#[test]
fn those_who_waited_hear_that_it_failed() {
    isolated(|| assert_eq!(race(true), [-1, -2, -2, -2, -2, -2, -2]));
}

#[test]
fn threads_may_quicken_the_same_instructions_at_once() {
    const WORK: &str = "
        class Work {
            interface Shape { int sides(); }
            static class Three implements Shape { int n = 3; public int sides() { return n; } }
            static class Four extends Three { int m = 4; public int sides() { return m; } }
            static int total;
            static synchronized void add(int amount) { total += amount; }
            static void run(boolean four) {
                Three it = four ? new Four() : new Three();
                for (int i = 0; i < 20_000; i++) add(((Shape) it).sides() + it.sides());
            }
            static int total() { return total; }
        }";
    isolated(|| {
        let total = lab::run(vm_with([compile(WORK).path().into()]), |t| {
            let class = t.boot_class("Work")?;
            let work = |four: bool| {
                move |t: &mut Thread| t.invoke_named(class, ("run", "(Z)V"), args![four]).is_ok()
            };
            let workers = [true, false, true, false].map(|it| t.vm.spawn(None, work(it)).unwrap());
            assert!(t.blocking(|| workers.into_iter().all(|it| it.join().unwrap())));
            t.invoke_named(class, ("total", "()I"), &[])
        });
        assert_eq!(total.unwrap(), Value::Int(20_000 * 2 * (6 + 8)));
    });
}

#[test]
fn a_lock_is_held_until_an_exception_leaves_its_method_or_block() {
    const LOCKS: &str = "
        class Locks {
            static int log;
            static native boolean holds(Object lock);
            static void note(Object lock) { log = log * 10 + (holds(lock) ? 1 : 2); }
            synchronized void method(int[] none) { try { none[0]++; } finally { note(this); } }
            static synchronized void dive() { dive(); }
            static int run() {
                Locks it = new Locks();
                try { it.method(null); } catch (NullPointerException e) { note(it); }
                try { synchronized (it) { note(it); it.method(null); } } catch (Exception e) { note(it); }
                try { dive(); } catch (StackOverflowError e) { note(Locks.class); }
                return log;
            }
        }";
    isolated(|| {
        let holds = |t: &mut Thread, lock: Handle| Ok(t.vm.locks.holds(t.object(lock)));
        let vm = vm_with([compile(LOCKS).path().into()]).native("Locks", "holds", holds);
        let log = lab::run(vm, |t| {
            let class = t.boot_class("Locks")?;
            t.invoke_named(class, ("run", "()I"), &[])
        });
        assert_eq!(log.unwrap(), Value::Int(121_122));
    });
}
