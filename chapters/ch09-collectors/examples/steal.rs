//! Step 1: four workers mark a tree, and then a list. They take turns on one thread, so that the
//! result is the same every time, and on any machine.

use ch03_runtime::heap::RANGE;
use ch03_runtime::prelude::*;
use ch08_gc_algorithms::bitmap::Bitmap;
use ch08_gc_algorithms::gang::{Gang, Shelves};
use ch08_gc_algorithms::mark::Marker;
use ch08_gc_algorithms::trace::{Trace, Tracer};
use ch08_gc_algorithms::{SoftPolicy, USE_SERIAL_GC};
use ch09_collectors::lab;

const NODES: usize = 40_000;

/// Makes a tree in which each node has this many children. With one, it is a list.
fn grow(t: &mut Thread, children: usize) -> Result<Handle> {
    let nodes = (0..NODES).map(|_| lab::objects(t, children)).collect::<Result<Vec<_>>>()?;
    for (index, &node) in nodes[1..].iter().enumerate() {
        t.object(nodes[index / children]).set_element(index % children, node);
    }
    Ok(nodes[0])
}

fn mark(t: &Thread, name: &str, root: Handle) {
    let marks = Bitmap::new(RANGE.end).expect("there is room for a bitmap");
    let (shelves, trace) =
        (Shelves::new(&Gang::new(4)), Trace::new(t, SoftPolicy::ClearAll, false));
    // A worker that finds nothing to steal must not wait for it, or nobody else would get a turn.
    let worker = |index| Marker::new(&marks, shelves.worker(index, &|| true), |_| true, false);
    let (mut workers, mut scanned, mut turns) = ([0, 1, 2, 3].map(worker), [0; 4], 0);
    // SAFETY: there is no other thread, and this one reaches no safepoint until the trace is over.
    unsafe {
        // ANCHOR: turns
        workers[0].keep(t.object(root).oop());
        while scanned.iter().sum::<usize>() < NODES {
            turns += 1;
            for (worker, count) in workers.iter_mut().zip(&mut scanned) {
                if let Some(object) = worker.next_grey() {
                    trace.scan(worker, object);
                    *count += 1;
                }
            }
        }
        // ANCHOR_END: turns
    }
    println!("{name}: {turns} turns, and the workers scanned {scanned:?}");
}

/// Runs the step.
pub fn main() {
    let step = |t: &mut Thread| {
        for (name, children) in [("a tree", 2), ("a list", 1)] {
            grow(t, children).map(|root| mark(t, name, root))?;
        }
        Ok(())
    };
    ch03_runtime::lab::run(lab::bare(&USE_SERIAL_GC), step).expect("the VM runs");
}
