//! Step 4: the cards of an old array, as a young object is stored in it and grows up.

use std::sync::atomic::Ordering::Relaxed;

use ch03_runtime::heap::{self, Cause};
use ch03_runtime::lab;
use ch03_runtime::prelude::*;
use ch08_gc_algorithms::MAX_TENURING_THRESHOLD;

fn draw(t: &Thread, array: Handle, when: &str) {
    let (start, size) = (t.object(array).oop().address(), t.object(array).size());
    let cards = heap::cards(start..start + size).iter();
    let map: String = cards.map(|card| if card.load(Relaxed) == 0 { '.' } else { '#' }).collect();
    println!("{map}  {when}");
}

fn experiment(t: &mut Thread) -> Result<()> {
    let class = t.boot_class("java/lang/Object")?;
    // ANCHOR: cards
    let array = t.new_array(class, 4000)?;
    t.vm.collector.collect(t, Cause::Requested);
    draw(t, array, "the array is old");

    let young = t.new_object(class)?;
    t.object(array).set_element(500, young);
    t.object(array).set_element(3000, array);
    draw(t, array, "a young object at 500, and an old one at 3000");

    for number in 1..=3 {
        t.vm.collector.collect(t, Cause::AllocationFailure);
        draw(t, array, &format!("after young collection {number}"));
    }
    // ANCHOR_END: cards
    Ok(())
}

/// Runs the experiment, with objects promoted by their third collection.
pub fn main() {
    MAX_TENURING_THRESHOLD.set(2);
    lab::run(ch08_gc_algorithms::install(ch03_runtime::vm()), experiment).expect("the VM runs");
}
