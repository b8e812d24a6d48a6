use super::*;
use ch03_runtime::prelude::*;
use ch03_runtime::{HandleKind, flag};
use ch08_gc_algorithms::{VERIFY_AFTER_GC, drive};
use exercises_ch08::{after_java, collect_all, collect_young, objects, on};
use pretty_assertions::assert_eq;

fn sticky(vm: VmBuilder) -> VmBuilder {
    flag::MAX_HEAP_SIZE.set(6 << 20);
    VERIFY_AFTER_GC.set(true);
    vm.any_collector(|sizes| Sticky::new(sizes).map(drive))
}

fn bare() -> VmBuilder {
    sticky(ch03_runtime::vm())
}

/// Exchanges a handle for one that keeps nothing alive.
fn weaken(t: &Thread, strong: Handle) -> Handle {
    let weak = t.duplicate(strong, HandleKind::Weak);
    t.delete(strong);
    weak
}

#[test]
fn a_young_collection_frees_only_the_young() {
    on(bare, |t| {
        let old = objects(t, 1)?;
        collect_young(t);
        let all = [old, objects(t, 1)?].map(|it| weaken(t, it));
        collect_young(t);
        assert_eq!(all.map(|it| t.get(it).is_some()), [true, false]);
        collect_all(t);
        assert_eq!(all.map(|it| t.get(it).is_some()), [false, false]);
        Ok(())
    });
}

#[test]
fn an_old_object_keeps_a_young_one_alive() {
    on(bare, |t| {
        let old = objects(t, 1000)?;
        collect_young(t);
        let young = objects(t, 1)?;
        t.object(old).set_element(900, young);
        let young = weaken(t, young);
        collect_young(t);
        assert!(t.get(young).is_some());
        Ok(())
    });
}

#[test]
fn it_runs_java() {
    let source = "class Main {
        static int run() {
            var recent = new java.util.TreeMap<Integer, int[]>();
            int sum = 0;
            for (int i = 0; i < 40_000; i++) {
                recent.computeIfAbsent(i, key -> new int[200])[7] = i;
                if (recent.size() > 500) sum += recent.pollFirstEntry().getValue()[7];
            }
            return sum;
        }
    }";
    let check = |_: &mut Thread, sum: Value| assert_eq!(sum.get::<i32>(), (0..39_500).sum());
    after_java(|| sticky(ch08_gc_algorithms::vm()), source, check);
}
