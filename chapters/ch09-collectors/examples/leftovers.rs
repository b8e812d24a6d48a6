//! Step 4: what a CMS cycle leaves behind. There is garbage that it cannot see, and there are holes.

use ch03_runtime::flag::{INITIAL_HEAP_SIZE, MAX_HEAP_SIZE};
use ch03_runtime::prelude::*;
use ch08_gc_algorithms::event::GC;
use ch08_gc_algorithms::{NEW_SIZE, PRETENURE_SIZE_THRESHOLD};
use ch09_collectors::lab::{self, Pause};
use ch09_collectors::{USE_CMS_INITIATING_OCCUPANCY_ONLY, USE_CONC_MARK_SWEEP_GC};

fn report(t: &Thread, when: &str) {
    println!("{when:32} {:5} KB in use", t.vm.collector.usage().used >> 10);
}

fn step(t: &mut Thread) -> Result<()> {
    let shelf = lab::objects(t, 130)?;
    for index in 0..130 {
        t.scope(|t| t.new_bytes(&[0; 100 << 10]).map(|it| t.object(shelf).set_element(index, it)))?;
    }
    lab::collect_all(t);
    report(t, "130 arrays of 100 KB");
    // ANCHOR: cycles
    lab::start_cycle(t);
    lab::mark(t);
    (0..130).step_by(2).for_each(|index| t.object(shelf).set_element(index, Handle::NULL));
    lab::finish_cycle(t);
    report(t, "half dropped during a cycle");

    lab::start_cycle(t);
    lab::finish_cycle(t);
    report(t, "after the next cycle");
    // ANCHOR_END: cycles

    lab::take_log(&[]);
    println!("asking for one array of 3 MB");
    t.new_bytes(&vec![0; 3 << 20])?;
    for pause in lab::take_log(&[GC]).iter().filter_map(|line| Pause::parse(line)) {
        let [before, after, capacity] = pause.heap.expect("our pauses have sizes");
        println!("  Pause {} {before}M->{after}M({capacity}M)", pause.title);
    }
    Ok(())
}

/// Runs the step, with an old generation of 14 MB in which the arrays are born.
pub fn main() {
    [&INITIAL_HEAP_SIZE, &MAX_HEAP_SIZE].iter().for_each(|flag| flag.set(16 << 20));
    NEW_SIZE.set(2 << 20);
    PRETENURE_SIZE_THRESHOLD.set(50 << 10);
    USE_CMS_INITIATING_OCCUPANCY_ONLY.set(true);
    ch03_runtime::lab::run(lab::bare(&USE_CONC_MARK_SWEEP_GC), step).expect("the VM runs");
}
