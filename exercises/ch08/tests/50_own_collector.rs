use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use super::Heap;
use ch03_runtime::event::Event;
use ch03_runtime::heap::ARRAY_HEADER_SIZE;
use ch03_runtime::prelude::*;
use ch03_runtime::{HandleKind, Slot};
use ch08_gc_algorithms::event::Collected;
use ch08_gc_algorithms::plan::Plan;
use ch08_gc_algorithms::{VERIFY_AFTER_GC, drive};
use exercises_ch08::{after_java, collect_all, collect_young, lab, objects, on};
use jdk_samples::isolated;
use pretty_assertions::assert_eq;

const NURSERY: usize = 256 << 10;
const HALF: usize = 1 << 20;

/// How many young collections there have been, and how many full ones.
static PAUSES: [AtomicUsize; 2] = [const { AtomicUsize::new(0) }; 2];

fn pauses() -> [usize; 2] {
    [PAUSES[0].load(SeqCst), PAUSES[1].load(SeqCst)]
}

/// Gives a VM your collector, with the verifier checking the heap after each collection.
fn yours(vm: VmBuilder, nursery: usize, half: usize) -> VmBuilder {
    VERIFY_AFTER_GC.set(true);
    vm.any_collector(move |_| Heap::new(nursery, half).map(drive)).sink(|event: &dyn Event| {
        if let Some(pause) = (event as &dyn std::any::Any).downcast_ref::<Collected>() {
            PAUSES[usize::from(pause.title.kind == "Full")].fetch_add(1, SeqCst);
        }
    })
}

fn bare() -> VmBuilder {
    yours(ch03_runtime::vm(), NURSERY, HALF)
}

/// Exchanges a handle for one that keeps nothing alive.
fn weaken(t: &Thread, strong: Handle) -> Handle {
    let weak = t.duplicate(strong, HandleKind::Weak);
    t.delete(strong);
    weak
}

fn address(t: &Thread, object: Handle) -> usize {
    t.object(object).oop().address()
}

/// The address of an element, or 0 for null.
fn element(t: &Thread, array: Handle, index: usize) -> usize {
    let weak = weaken(t, t.object(array).element(index).get());
    t.get(weak).map_or(0, |it| it.oop().address())
}

#[test]
fn runs_are_handed_out_end_to_end_until_the_nursery_is_full() {
    isolated(|| {
        let heap = Heap::new(NURSERY, HALF).unwrap();
        let runs: Vec<_> = std::iter::from_fn(|| heap.allocate(16, 60_000)).take(6).collect();
        let sizes: Vec<_> = runs.iter().map(|run| run.len()).collect();
        assert_eq!(sizes, [60_000, 60_000, 60_000, 60_000, NURSERY - 240_000]);
        assert!(runs.array_windows().all(|[run, next]| run.end == next.start), "{runs:x?}");
    });
}

#[test]
fn a_run_is_never_shorter_than_the_least() {
    isolated(|| {
        let heap = Heap::new(NURSERY, HALF).unwrap();
        heap.allocate(16, NURSERY - 64).unwrap();
        assert_eq!(heap.allocate(72, 128), None);
        assert_eq!(heap.allocate(64, 128).map(|run| run.len()), Some(64));
    });
}

#[test]
fn a_large_object_is_born_old() {
    isolated(|| {
        let heap = Heap::new(NURSERY, HALF).unwrap();
        let sizes = [NURSERY / 4, NURSERY / 4 + 8, 16];
        let [young, old, next] = sizes.map(|size| heap.allocate(size, size).unwrap());
        assert_eq!(next.start, young.end, "the large one was put in the nursery");
        let mut occupied = heap.occupied();
        occupied.retain(|range| !range.is_empty());
        occupied.sort_by_key(|range| range.start);
        assert_eq!(occupied, [young.start..next.end, old]);
        assert_eq!((heap.usage().used, heap.usage().max), (sizes.iter().sum(), HALF));
    });
}

#[test]
fn all_that_is_handed_out_would_fit_in_one_half() {
    isolated(|| {
        let heap = Heap::new(NURSERY, HALF).unwrap();
        heap.allocate(1000, 1000).unwrap();
        assert_eq!(heap.allocate(HALF - 992, HALF - 992), None);
        heap.allocate(HALF - 1800, HALF - 1800).unwrap();
        assert_eq!(heap.allocate(16, 4096).map(|run| run.len()), Some(800));
        assert_eq!(heap.allocate(16, 16), None);
    });
}

#[test]
fn threads_never_get_the_same_bytes() {
    isolated(|| {
        let heap = Heap::new(NURSERY, HALF).unwrap();
        let take = || Vec::from_iter(std::iter::from_fn(|| Some(heap.allocate(16, 16)?.start)));
        let mut starts = std::thread::scope(|threads| {
            [(); 4].map(|()| threads.spawn(take)).map(|it| it.join().unwrap()).concat()
        });
        starts.sort();
        assert_eq!(starts.len(), NURSERY / 16);
        assert!(starts.array_windows().all(|[start, next]| start + 16 == *next));
    });
}

// STAGE 2

#[test]
fn a_graph_keeps_its_shape_when_it_moves() {
    on(bare, |t| {
        let (ring, other, leaf) = (objects(t, 3)?, objects(t, 2)?, t.new_bytes(b"leaf")?);
        for (from, index, to) in
            [(ring, 0, other), (ring, 2, leaf), (other, 0, ring), (other, 1, leaf)]
        {
            t.object(from).set_element(index, to);
        }
        let [other, leaf] = [other, leaf].map(|it| weaken(t, it));
        let hash = t.object(leaf).identity_hash();
        for _ in 0..3 {
            let before = address(t, ring);
            collect_all(t);
            assert_ne!(address(t, ring), before, "it has not moved");
            let [to_ring, to_other, to_leaf] = [ring, other, leaf].map(|it| address(t, it));
            assert_eq!([0, 1, 2].map(|it| element(t, ring, it)), [to_other, 0, to_leaf]);
            assert_eq!([0, 1].map(|it| element(t, other, it)), [to_ring, to_leaf]);
            assert_eq!(t.object(leaf).identity_hash(), hash);
        }
        Ok(())
    });
}

#[test]
fn the_dead_are_forgotten_and_their_room_is_free() {
    on(bare, |t| {
        objects(t, 0)?;
        collect_all(t);
        let before = t.vm.collector.usage().used;
        let dead = [objects(t, 10)?, objects(t, 50_000)?].map(|it| weaken(t, it));
        collect_all(t);
        assert!(dead.iter().all(|&it| t.get(it).is_none()), "a weak handle was not cleared");
        assert_eq!(t.vm.collector.usage().used, before);
        Ok(())
    });
}

#[test]
fn memory_that_is_used_again_is_zero() {
    on(bare, |t| {
        for length in [100, 100_000].repeat(4) {
            t.scope(|t| {
                let array = t.new_array(t.vm.primitive(BasicType::Byte), length)?;
                let bytes = t.object(array).elements::<i8>();
                assert!(bytes.iter().all(|it| it.get() == 0), "a new array of {length} is dirty");
                bytes.iter().for_each(|it| it.set(-1));
                Ok(())
            })?;
            collect_all(t);
        }
        Ok(())
    });
}

#[test]
fn a_long_list_needs_no_deep_stack() {
    on(
        || yours(ch03_runtime::vm(), 16 << 20, 16 << 20),
        |t| {
            let head = objects(t, 1)?;
            for _ in 0..400_000 {
                t.scope(|t| {
                    let link = objects(t, 1)?;
                    t.object(link).set_element(0, t.object(head).element(0));
                    t.object(head).set_element(0, link);
                    Ok(())
                })?;
            }
            collect_all(t);
            let links =
                std::iter::successors(Some(t.object(head)), |it| t.get(it.element(0).get()));
            assert_eq!(links.count(), 400_001);
            Ok(())
        },
    );
}

// STAGE 3

#[test]
fn a_young_collection_promotes_the_living_and_leaves_the_old_alone() {
    on(bare, |t| {
        let (old, old_and_dead) = (objects(t, 1)?, objects(t, 1)?);
        collect_all(t);
        let (young, child, dead) = (objects(t, 2)?, objects(t, 1)?, objects(t, 1)?);
        t.object(young).set_element(0, child);
        t.object(young).set_element(1, old);
        let weak = [old_and_dead, child, dead].map(|it| weaken(t, it));
        let (home, cradle) = (address(t, old), address(t, young));

        collect_young(t);
        assert!(pauses() == [1, 1], "that should have been a young collection");
        assert_eq!(weak.map(|it| t.get(it).is_some()), [true, true, false]);
        assert_eq!([address(t, old), element(t, young, 1)], [home; 2], "an old object has moved");
        let promoted = address(t, young);
        collect_young(t);
        assert!(promoted != cradle && promoted == address(t, young), "it should move just once");
        Ok(())
    });
}

#[test]
fn a_stream_of_garbage_needs_no_full_collection() {
    on(bare, |t| {
        (0..5000).try_for_each(|_| t.scope(|t| objects(t, 250).map(drop)))?;
        assert!(matches!(pauses(), [15..25, 0]), "[young, full] is {:?}", pauses());
        Ok(())
    });
}

#[test]
fn the_collection_is_full_once_a_whole_nursery_might_not_fit() {
    on(bare, |t| {
        objects(t, 0)?;
        collect_all(t);
        let room = HALF - NURSERY - t.vm.collector.usage().used - ARRAY_HEADER_SIZE;
        t.new_bytes(&vec![0; room])?;
        collect_young(t);
        assert_eq!(pauses(), [1, 1], "there was just room for the nursery");
        objects(t, 0)?;
        collect_young(t);
        collect_young(t);
        assert_eq!(pauses(), [2, 2], "the second of those had no room for it");
        Ok(())
    });
}

// STAGE 4

#[test]
fn an_old_object_keeps_a_young_one_alive() {
    on(bare, |t| {
        // One is promoted and one is born old. Each is tried in both halves.
        let holders = [objects(t, 1000)?, objects(t, 20_000)?];
        for index in [0, 999] {
            collect_all(t);
            for holder in holders {
                let (child, grandchild) = (objects(t, 1)?, objects(t, 1)?);
                t.object(child).set_element(0, grandchild);
                t.object(holder).set_element(index, child);
                let [child, grandchild] = [child, grandchild].map(|it| weaken(t, it));
                collect_young(t);
                assert_eq!(element(t, holder, index), address(t, child));
                assert_eq!(element(t, child, 0), address(t, grandchild));
            }
        }
        Ok(())
    });
}

#[test]
fn only_what_an_old_slot_holds_at_the_end_is_kept() {
    on(bare, |t| {
        let old = objects(t, 2)?;
        collect_all(t);
        let [first, second, orphan, dead] = [(); 4].map(|()| objects(t, 1).unwrap());
        for (from, index, to) in
            [(old, 0, first), (old, 0, second), (old, 1, first), (dead, 0, orphan)]
        {
            t.object(from).set_element(index, to);
        }
        t.object(old).set_element(1, Handle::NULL);
        let weak = [first, second, orphan, dead].map(|it| weaken(t, it));
        collect_young(t);
        assert_eq!(weak.map(|it| t.get(it).is_some()), [false, true, false, false]);
        Ok(())
    });
}

#[test]
fn a_full_collection_leaves_nothing_to_remember() {
    on(bare, |t| {
        let old = objects(t, 1)?;
        collect_all(t);
        let first = objects(t, 1)?;
        t.object(old).set_element(0, first);
        collect_all(t);
        // This is born where `first` was, and the place that `old` has left still points there.
        let second = objects(t, 1).map(|it| weaken(t, it))?;
        collect_young(t);
        assert!(t.get(second).is_none(), "a slot that had moved was followed");
        Ok(())
    });
}

#[test]
fn a_young_collection_does_not_search_the_old_objects() {
    on(bare, |t| {
        let old = objects(t, 1)?;
        collect_all(t);
        // The last collection has dealt with this store, so it should be forgotten.
        t.object(old).set_element(0, old);
        collect_young(t);
        let young = objects(t, 1)?;
        // SAFETY: this store skips the barrier, but nothing can reach the slot afterwards.
        unsafe {
            let slot: &Slot = t.object(old).oop().part(ARRAY_HEADER_SIZE);
            slot.store(Some(t.object(young).oop()));
        }
        t.delete(old);
        let young = weaken(t, young);
        collect_young(t);
        assert!(t.get(young).is_none(), "it was found without the barrier's help");
        Ok(())
    });
}

// STAGE 5

/// The VM so far, with the JDK's library, on your collector.
fn whole() -> VmBuilder {
    yours(ch08_gc_algorithms::vm(), 2 << 20, 48 << 20)
}

#[test]
fn references_let_go_and_classes_are_unloaded() {
    let source = r#"import java.lang.ref.*;
    class Guest {}
    class Main extends ClassLoader {
        static Object kept = new Object(), litter;

        static Reference<?> visit() throws Exception {
            byte[] bytes = Main.class.getResourceAsStream("Guest.class").readAllBytes();
            return new WeakReference<>(new Main().defineClass(null, bytes, 0, bytes.length));
        }

        static String run() throws Exception {
            Reference<?> guest = visit(), held = new WeakReference<>(kept);
            Reference<?> dropped = new WeakReference<>(new Object());
            for (int i = 0; i < 3000; i++) litter = new byte[1000];
            if (dropped.get() != null) return "a young collection kept a weak referent";
            System.gc();
            if (guest.get() != null) return "a full collection kept a dead loader's class";
            return held.get() == kept ? "" : "a reference lost a living object";
        }
    }"#;
    after_java(whole, source, |t, complaint| {
        let complaint = t.text(complaint.get());
        assert!(complaint.is_empty(), "{complaint}");
    });
}

#[test]
fn javac_writes_the_same_bytes_as_it_does_on_hotspot() {
    let source = r#"import java.nio.file.*;
    class Main {
        static int run() throws Exception {
            var javac = java.util.spi.ToolProvider.findFirst("javac").orElseThrow();
            String folder = System.getProperty("folder"), file = folder + "/Main.java";
            int first = javac.run(System.out, System.err, "-proc:none", "-d", folder + "/1", file);
            System.gc();
            return first | javac.run(System.out, System.err, "-proc:none", "-d", folder + "/2", file);
        }
    }"#;
    // The program compiles its own source, before a full collection and after it.
    isolated(|| {
        let (classes, folder) = (jdk_samples::compile(source), tempfile::tempdir().unwrap());
        std::fs::write(folder.path().join("Main.java"), source).unwrap();
        let mut vm = whole();
        vm.options.properties.push(("folder".into(), folder.path().into()));
        let status = lab::boot(vm, Some(&classes), |t| {
            let class = lab::load(t, "Main")?;
            lab::call(t, class, "run").map(|status| status.get::<i32>())
        });
        assert_eq!(status, 0, "javac failed");
        for file in ["1/Main.class", "2/Main.class"] {
            let written = std::fs::read(folder.path().join(file)).unwrap();
            assert!(written == classes.bytes("Main"), "{file} is not what HotSpot's javac wrote");
        }
        assert!(matches!(pauses(), [(5..), (1..)]), "[young, full] is {:?}", pauses());
    });
}
