//! Step 5: a map of G1's regions, through young pauses, a marking and a mixed pause.

use ch03_runtime::flag::{INITIAL_HEAP_SIZE, MAX_HEAP_SIZE};
use ch03_runtime::prelude::*;
use ch08_gc_algorithms::event::START;
use ch08_gc_algorithms::{MAX_TENURING_THRESHOLD, NEW_SIZE};
use ch09_collectors::g1::REGIONS;
use ch09_collectors::{INITIATING_HEAP_OCCUPANCY_PERCENT, MAX_GC_PAUSE_MILLIS};
use ch09_collectors::{PARALLEL_GC_THREADS, USE_G1_GC, lab};

const ARRAYS: usize = 1500;
/// How many tenths of each hundred arrays stay alive.
const KEPT: [usize; 15] = [10, 10, 1, 1, 10, 0, 0, 0, 6, 6, 10, 3, 3, 10, 10];

fn show(heading: &str) {
    println!("{heading}");
    for line in lab::take_log(&[START, REGIONS]) {
        println!("  {}{line}", if line.starts_with("Pause") { "" } else { "  " });
    }
}

fn step(t: &mut Thread) -> Result<()> {
    let shelf = lab::objects(t, ARRAYS)?;
    for index in 0..ARRAYS {
        t.scope(|t| t.new_bytes(&[0; 10_000]).map(|it| t.object(shelf).set_element(index, it)))?;
    }
    show("keeping 1500 arrays of 10 KB");

    for index in (0..ARRAYS).filter(|index| index % 10 >= KEPT[index / 100]) {
        t.object(shelf).set_element(index, Handle::NULL);
    }
    lab::start_cycle(t);
    lab::finish_cycle(t);
    lab::collect_young(t);
    show("dropping about half of them, and marking");
    Ok(())
}

/// Runs the step, in 32 regions, with nothing left to the clock.
pub fn main() {
    [&INITIAL_HEAP_SIZE, &MAX_HEAP_SIZE].iter().for_each(|flag| flag.set(32 << 20));
    NEW_SIZE.set(4 << 20);
    MAX_TENURING_THRESHOLD.set(1);
    PARALLEL_GC_THREADS.set(1);
    MAX_GC_PAUSE_MILLIS.set(3_600_000);
    INITIATING_HEAP_OCCUPANCY_PERCENT.set(100);
    ch03_runtime::lab::run(lab::bare(&USE_G1_GC), step).expect("the VM runs");
}
