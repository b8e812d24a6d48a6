//! The locks, on real threads.

use std::sync::mpsc;

use ch03_runtime::prelude::*;
use ch10_jmm::locks::Lock;
use indoc::indoc;
use jdk_samples::{check_samples, compile, full, isolated, sample};
use pretty_assertions::assert_eq;

use crate::VM;

const BIASED: &str = "-XX:+UseBiasedLocking";
const COLLECTORS: [&str; 5] = [
    "-XX:+UseSerialGC",
    "-XX:+UseParallelGC",
    "-XX:+UseParNewGC",
    "-XX:+UseConcMarkSweepGC",
    "-XX:+UseG1GC",
];

#[test]
fn the_samples_run_as_on_hotspot() {
    check_samples(VM, |sample| {
        sample.name().starts_with("ch10/") || full() && sample.name().starts_with("bench-sync/")
    });
}

fn stress(threads: &str, flags: &[&str]) {
    let stress = sample("ch10/Stress");
    let arguments = [flags, &["-Xmx24m", "Stress", threads]].concat();
    assert_eq!(stress.classes().run_on(VM, &arguments).success(), stress.recorded(), "{flags:?}");
}

#[test]
fn thousands_of_threads_wait_on_one_object_and_all_wake() {
    stress("3000", &[]);
}

#[test]
fn locks_and_hashes_survive_every_collector() {
    // Once a class has lost its bias its locks are thin, so the short run sees both kinds.
    for collector in COLLECTORS.iter().chain(&ALGORITHMS) {
        stress("20", &[collector, BIASED]);
        if full() {
            stress("2000", &[collector, "-XX:+VerifyAfterGC"]);
            stress("200", &[collector, BIASED, "-XX:BiasedLockingBulkRevokeThreshold=1000000"]);
        }
    }
}

const ALGORITHMS: [&str; 3] =
    ["-XX:+UseSemiSpaceGC", "-XX:+UseMarkSweepGC", "-XX:+UseMarkCompactGC"];

#[test]
fn the_locks_work_with_no_spinning_and_with_no_thin_locks() {
    stress("20", &["-XX:MaxMonitorSpins=0"]);
    stress("20", &["-XX:+UseHeavyMonitors"]);
}

#[test]
fn an_object_ages_at_the_same_rate_in_every_state() {
    let source = indoc! {r#"
        public class Main {
            static Object garbage;
            static sun.misc.Unsafe unsafe;
            static long mark(Object it) { return unsafe.getLong(it, 0L); }

            public static void main(String[] args) throws Exception {
                var field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
                field.setAccessible(true);
                unsafe = (sun.misc.Unsafe) field.get(null);
                mark(field);
                System.gc();
                Object free = new Object(), biased = new Object(), thin = new Object(), fat = new Object();
                Object[] all = { free, biased, thin, fat };
                int[] hashes = new int[4];
                Thread other = new Thread() { public void run() { synchronized (thin) {} } };
                other.start();
                other.join();
                synchronized (biased) { synchronized (thin) { synchronized (fat) {
                    fat.wait(1);
                    for (int i = 0; i < 4; i++) hashes[i] = all[i].hashCode();
                    while ((mark(free) >> 3 & 15) < 2) garbage = new byte[1000];
                    for (int i = 0; i < 4; i++) {
                        long mark = mark(all[i]);
                        System.out.println((mark & 7) + " " + (mark >> 3 & 15) + " " + (all[i].hashCode() == hashes[i]));
                    }
                } } }
            }
        }
    "#};
    for collector in COLLECTORS {
        let output = compile(source).run_on(VM, &[collector, BIASED, "-Xmx32m", "Main"]);
        assert_eq!(output.success(), "0 2 true\n5 2 true\n1 2 true\n2 2 true\n", "{collector}");
    }
}

#[test]
fn the_mark_word_passes_through_each_state() {
    let states = |flags: &[&str]| {
        let text = sample("ch10/Marks").run_with(VM, flags).success();
        let hashes: Vec<_> = text.lines().map(|line| line[38..48].trim().to_owned()).collect();
        assert!(hashes[2] != "0" && hashes[2..].iter().all(|it| *it == hashes[2]), "{text}");
        text.lines().filter_map(|line| line.rsplit(' ').next()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(states(&[]), "unlocked thin thin unlocked monitor monitor unlocked monitor");
    assert_eq!(states(&[BIASED]), "unlocked biased biased biased monitor monitor unbiased monitor");
}

#[test]
fn the_log_says_why_a_lock_changed() {
    let flags = [BIASED, "-Xlog:monitorinflation,biasedlocking::tags"];
    let text = sample("ch10/Marks").run_with(VM, &flags).success();
    let ours = text.lines().filter(|line| line.ends_with("type='Marks'"));
    let causes: Vec<_> =
        ours.filter_map(|line| line.split_once("] ")?.1.split(':').next()).collect();
    assert_eq!(causes, ["revoke(locked)", "inflate(contention)", "deflate(idle)", "inflate(wait)"]);
}

#[test]
fn a_thread_that_cannot_be_made_is_an_out_of_memory_error() {
    let classes = compile(indoc! {r#"
        class Main { public static void main(String[] args) {
            try { new Thread(null, null, "vast", 1L << 55).start(); }
            catch (OutOfMemoryError e) { System.out.println(e.getMessage()); }
        } }
    "#});
    assert!(classes.run_on(VM, &["Main"]).success().starts_with("unable to create native thread"));
}

/// Runs a test with thin locks and no Java, on a new object that any thread may use.
fn on_object(is_biased: bool, test: fn(&mut Thread, Handle) -> Result<()>) {
    isolated(|| {
        ch10_jmm::USE_BIASED_LOCKING.set(is_biased);
        let vm = ch10_jmm::install(ch04_interpreter::vm());
        ch03_runtime::lab::run(vm, move |t| object(t).and_then(|it| test(t, it))).unwrap();
    });
}

fn object(t: &mut Thread) -> Result<Handle> {
    t.array_from([0_i32]).map(|array| t.global(array))
}

fn elsewhere(t: &mut Thread, body: impl FnOnce(&mut Thread) + Send + 'static) {
    let thread = t.vm.spawn(None, body).unwrap();
    t.blocking(|| thread.join().unwrap());
}

fn lock(t: &Thread, object: Handle) -> Lock {
    Lock::of(t.object(object).mark())
}

/// Checks that `monitorexit`, `wait` and `notify` all throw.
fn is_refused(t: &mut Thread, class: ClassRef, object: Handle) {
    type Attempt<'a> = &'a dyn Fn(&mut Thread) -> Result<()>;
    let attempts: [Attempt; 3] = [
        &|t| t.invoke_named(class, ("exit", "(Ljava/lang/Object;)V"), args![object]).map(drop),
        &|t| t.wait(object, None),
        &|t| t.notify(object, 1),
    ];
    for attempt in attempts {
        assert!(attempt(t).is_err());
        assert_eq!(t.class_of(t.catch()).name(), errors::ILLEGAL_MONITOR_STATE);
    }
}

fn only_the_holder_may_unlock(t: &mut Thread, object: Handle) -> Result<()> {
    let bytes = ch01_classfile::assemble(indoc! {"
        .class Rogue
        .method static exit(Ljava/lang/Object;)V
            aload_0
            monitorexit
            return
        .end method
    "});
    let (bytes, loader) = (bytes.unwrap(), t.vm.boot_loader);
    let class =
        t.define_class(ch03_runtime::class::Definition::new(loader, None, &bytes, "a test"))?;
    for is_inflated in [false, true] {
        is_refused(t, class, object);
        t.synchronized(object, |t| {
            if is_inflated {
                t.wait(object, Some(Default::default())).unwrap();
            }
            elsewhere(t, move |t| is_refused(t, class, object));
        });
        is_refused(t, class, object);
    }
    Ok(())
}

#[test]
fn only_the_holder_may_unlock_a_thin_lock_or_a_monitor() {
    on_object(false, only_the_holder_may_unlock);
}

#[test]
fn only_the_holder_may_unlock_a_biased_lock() {
    on_object(true, only_the_holder_may_unlock);
}

#[test]
fn locks_may_be_released_in_any_order() {
    on_object(false, |t, first| {
        let second = object(t)?;
        [first, second, first, second].into_iter().for_each(|it| t.vm.locks.enter(t, it));
        let (mine, free) = (Lock::Thin(t.id()), Lock::Unlocked);
        for (object, left) in [(first, mine), (first, free), (second, mine), (second, free)] {
            assert!(t.vm.locks.exit(t.object(object)));
            assert_eq!(lock(t, object), left);
        }
        Ok(())
    });
}

#[test]
fn a_thread_that_dies_leaves_nothing_locked() {
    on_object(false, |t, object| {
        elsewhere(t, move |t| (0..2).for_each(|_| t.vm.locks.enter(t, object)));
        assert_eq!(lock(t, object), Lock::Unlocked);
        Ok(())
    });
}

#[test]
fn a_class_that_keeps_being_revoked_loses_its_bias_even_where_it_is_held() {
    on_object(true, |t, held| {
        let objects: Vec<_> = (0..100).map(|_| object(t)).collect::<Result<_>>()?;
        objects.iter().for_each(|&it| t.synchronized(it, |_| ()));
        let (tell, hear) = mpsc::channel();
        t.synchronized(held, |t| {
            t.synchronized(held, |t| {
                elsewhere(t, move |t| {
                    let free = objects.iter().filter(|&&it| {
                        let was_free = t.vm.locks.try_enter(t.object(it));
                        t.synchronized(it, |_| was_free)
                    });
                    tell.send(free.count()).unwrap();
                    assert!(!t.vm.locks.try_enter(t.object(held)));
                });
            });
            assert_eq!(lock(t, held), Lock::Thin(t.id()));
        });
        assert_eq!((hear.recv(), lock(t, held)), (Ok(60), Lock::Unbiased));
        Ok(())
    });
}
