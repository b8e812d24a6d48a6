//! Step 1: where the roots are, in a VM that has just booted the class library.

use std::collections::BTreeMap;
use std::time::Duration;

use ch03_runtime::prelude::*;
use ch03_runtime::thread::Origin;
use ch03_runtime::{heap, lab};
use ch08_gc_algorithms::{USE_MARK_COMPACT_GC, verify};

fn census(t: &mut Thread) -> Result<()> {
    // The library's own threads are still on their way to the places where they wait.
    t.blocking(|| std::thread::sleep(Duration::from_millis(100)));
    t.stop_the_world(|world| {
        // ANCHOR: census
        let mut counts = BTreeMap::new();
        world.roots_with_origin(|origin, slot| {
            let place = match origin {
                Origin::Frame(_) => "a frame",
                Origin::Other(place) => place,
            };
            *counts.entry(place).or_insert(0) += usize::from(slot.load().is_some());
        });
        // ANCHOR_END: census
        let lasting = ["a frame", "a thread's own object", "a global handle", "a loader's root"];
        for place in lasting {
            println!("{:6} in {place}", counts.remove(place).unwrap_or(0));
        }
        println!("{:6} elsewhere", counts.values().sum::<usize>());
        let used = heap::RANGE.start..heap::RANGE.start + world.current().vm.collector.usage().used;
        let objects = verify::verify(world, &[used]).expect("the heap is sound");
        println!("which lead to {objects} objects");
    });
    Ok(())
}

/// Boots, and counts.
pub fn main() {
    USE_MARK_COMPACT_GC.set(true);
    lab::run(ch08_gc_algorithms::vm(), census).expect("the VM runs");
}
