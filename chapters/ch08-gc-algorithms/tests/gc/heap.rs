//! Copying, sizing and stress, with no interpreter in the way.

use std::any::Any;
use std::os::unix::process::ExitStatusExt;
use std::sync::{Arc, Mutex};

use ch03_runtime::event::Event;
use ch03_runtime::prelude::*;
use ch03_runtime::{HandleKind, flag};
use ch08_gc_algorithms::event::Collected;
use ch08_gc_algorithms::{DISABLE_EXPLICIT_GC, GC_A_LOT, GC_A_LOT_INTERVAL};
use ch08_gc_algorithms::{VERIFY_AFTER_GC, VERIFY_BEFORE_GC};
use jdk_samples::{Status, isolated, isolated_output};
use pretty_assertions::assert_eq;

use crate::{collect, objects, with_collector};

const MB: usize = 1 << 20;

type Log = Arc<Mutex<Vec<Collected>>>;

/// Runs `body` on a VM with no engine, and lets it see the collections.
fn on_bare_heap(body: impl FnOnce(&mut Thread, Log) -> Result<()> + Send + 'static) {
    let log = Log::default();
    let writer = log.clone();
    let vm = ch03_runtime::vm().sink(move |event: &dyn Event| {
        writer.lock().unwrap().extend((event as &dyn Any).downcast_ref::<Collected>());
    });
    with_collector(vm, move |t| body(t, log));
}

fn bytes(t: &mut Thread, length: usize) -> Result<Handle> {
    t.new_array(t.vm.primitive(BasicType::Byte), length as i32)
}

/// Rewires a graph at random. A node is an array of its own number and three links, and `model`
/// says where the links should lead.
fn mutate_a_graph(t: &mut Thread, seed: u64) -> Result<()> {
    let mut random = fastrand::Rng::with_seed(seed);
    let (roots, mut model) = (objects(t, 16)?, Vec::<[Option<usize>; 3]>::new());
    let number = |t: &Thread, node: Handle| {
        t.get(node).map(|node| t.to_vec::<i32>(node.element(0).get())[0] as usize)
    };
    for _ in 0..4000 {
        t.scope(|t| {
            let (node, label) = (objects(t, 4)?, t.array_from([model.len() as i32])?);
            let garbage = bytes(t, random.usize(..3000))?;
            assert!(t.bytes(garbage).iter().all(|&byte| byte == 0), "new objects are zeroed");
            t.object(garbage).elements::<i8>().iter().for_each(|byte| byte.set(-1));
            t.object(node).set_element(0, label);
            model.push([None; 3]);
            let old: Handle = t.object(roots).element(random.usize(..16)).get();
            for (from, to) in [(node, old), (old, node)] {
                if let Some(id) = number(t, from) {
                    let link = random.usize(..3);
                    model[id][link] = number(t, to);
                    t.object(from).set_element(link + 1, to);
                }
            }
            t.object(roots).set_element(random.usize(..16), node);
            Ok(())
        })?;
    }
    let (mut grey, mut seen) = (t.objects(roots), vec![None; model.len()]);
    while let Some(node) = grey.pop() {
        let Some(id) = number(t, node) else { continue };
        match seen[id].replace(node) {
            Some(earlier) => assert!(t.same(earlier, node), "an object is copied only once"),
            None => {
                let links = t.objects(node).split_off(1);
                assert_eq!(links.iter().map(|&it| number(t, it)).collect::<Vec<_>>(), model[id]);
                grey.extend(links);
            }
        }
    }
    assert!(seen.iter().flatten().count() > 16);
    Ok(())
}

#[test]
fn graphs_that_threads_are_changing_keep_their_shape() {
    isolated(|| {
        flag::MAX_HEAP_SIZE.set(3 * MB);
        [&VERIFY_BEFORE_GC, &VERIFY_AFTER_GC].iter().for_each(|flag| flag.set(true));
        on_bare_heap(|t, log| {
            let spawn = |seed| t.vm.spawn(None, move |t| mutate_a_graph(t, seed)).unwrap();
            let threads = [1, 2, 3].map(spawn);
            t.blocking(|| threads.map(|thread| thread.join().unwrap().unwrap()));
            assert!(log.lock().unwrap().len() >= 5);
            Ok(())
        });
    });
}

#[test]
fn a_moved_object_keeps_its_hash_and_its_lock() {
    isolated(|| {
        on_bare_heap(|t, _| {
            let object = objects(t, 0)?;
            let (place, hash) = (t.object(object).oop(), t.object(object).identity_hash());
            t.synchronized(object, |t| {
                collect(t);
                assert!(t.vm.locks.holds(t.object(object)));
            });
            assert_ne!(t.object(object).oop(), place);
            assert_eq!(t.object(object).identity_hash(), hash);
            Ok(())
        });
    });
}

#[test]
fn a_weak_handle_follows_its_object_until_that_dies() {
    isolated(|| {
        on_bare_heap(|t, _| {
            let strong = objects(t, 1)?;
            t.object(strong).set_element(0, strong);
            let weak = t.duplicate(strong, HandleKind::Weak);
            collect(t);
            assert!(t.same(weak, strong));
            t.delete(strong);
            collect(t);
            assert!(t.get(weak).is_none());
            Ok(())
        });
    });
}

fn resident() -> usize {
    let statm = std::fs::read_to_string("/proc/self/statm").unwrap();
    statm.split(' ').nth(1).unwrap().parse::<usize>().unwrap() * ch03_runtime::os::page_size()
}

#[test]
fn the_heap_grows_and_shrinks_with_what_is_alive() {
    isolated(|| {
        on_bare_heap(|t, _| {
            let at_first = resident();
            assert_eq!(t.vm.collector.usage().committed, 8 * MB);
            t.scope(|t| {
                (0..40).try_for_each(|_| bytes(t, MB).map(drop))?;
                collect(t);
                assert!((120 * MB..130 * MB).contains(&t.vm.collector.usage().committed));
                assert!((35 * MB..50 * MB).contains(&(resident() - at_first)), "one copy only");
                Ok(())
            })?;
            collect(t);
            collect(t);
            assert_eq!(t.vm.collector.usage().committed, 9 * MB);
            assert!(resident() < at_first + 16 * MB);
            Ok(())
        });
    });
}

#[test]
fn a_heap_that_starts_large_is_not_collected_early() {
    isolated(|| {
        flag::INITIAL_HEAP_SIZE.set(64 * MB);
        DISABLE_EXPLICIT_GC.set(true);
        on_bare_heap(|t, log| {
            (0..60).try_for_each(|_| t.scope(|t| bytes(t, MB).map(drop)))?;
            collect(t);
            assert!(log.lock().unwrap().is_empty());
            Ok(())
        });
    });
}

#[test]
fn nearly_all_of_the_limit_can_be_used_and_no_more() {
    isolated(|| {
        flag::MAX_HEAP_SIZE.set(32 * MB);
        on_bare_heap(|t, log| {
            t.scope(|t| {
                bytes(t, 31 * MB)?;
                assert!(bytes(t, MB).is_err() && t.pending_is(errors::OUT_OF_MEMORY));
                t.catch();
                Ok(())
            })?;
            bytes(t, 31 * MB)?;
            let line = log.lock().unwrap()[3].to_string();
            assert!(
                line.starts_with("GC(3) Pause Full (Allocation Failure) 31M->0M(32M) "),
                "{line}"
            );
            Ok(())
        });
    });
}

#[test]
fn stress_takes_one_chance_in_each_interval() {
    isolated(|| {
        GC_A_LOT.set(true);
        GC_A_LOT_INTERVAL.set(10);
        on_bare_heap(|t, log| {
            let before = log.lock().unwrap().len();
            (0..100).for_each(|_| t.poll());
            assert_eq!(log.lock().unwrap().len() - before, 10);
            Ok(())
        });
    });
}

#[test]
fn under_stress_a_stale_pointer_faults() {
    let output = isolated_output(|| {
        GC_A_LOT.set(true);
        flag::MAX_HEAP_SIZE.set(32 * MB);
        on_bare_heap(|t, _| {
            let array = objects(t, 7)?;
            let stale = t.object(array).oop();
            (0..2).for_each(|_| t.poll());
            // SAFETY: there is none, and this process is about to find that out.
            println!("{}", unsafe { stale.length() });
            Ok(())
        });
    });
    const SIGSEGV: i32 = 11;
    assert!(
        matches!(output.status, Status::Crashed(it) if it.signal() == Some(SIGSEGV)),
        "{output}"
    );
}
