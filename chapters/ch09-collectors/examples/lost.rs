//! Step 3: moving a reference while a real collector marks, with and without the write barrier.
//! The argument is `cms` or `g1`.

use ch03_runtime::flag::Flag;
use ch03_runtime::heap::ARRAY_HEADER_SIZE;
use ch03_runtime::prelude::*;
use ch03_runtime::{HandleKind, Slot};
use ch09_collectors::{USE_CONC_MARK_SWEEP_GC, USE_G1_GC, lab};

/// Sets an array's first element, behind the collector's back unless `barrier` is true.
fn store(t: &Thread, array: Handle, value: Handle, barrier: bool) {
    if barrier {
        return t.object(array).set_element(0, value);
    }
    // SAFETY: this is a slot, and if the object is lost, `survives` clears it before it is followed.
    unsafe {
        t.object(array).oop().part::<Slot>(ARRAY_HEADER_SIZE).store(t.get(value).map(Ref::oop));
    }
}

/// Moves C from B to A in the middle of a cycle, and says whether the collector kept it.
fn survives(t: &mut Thread, on_delete: bool, on_insert: bool) -> Result<bool> {
    // Each is larger than a card, so that a store into one says nothing about the other.
    let (a, b) = (lab::objects(t, 200)?, lab::objects(t, 200)?);
    let watch = t.scope(|t| {
        let c = lab::objects(t, 0)?;
        t.object(b).set_element(0, c);
        Ok(t.duplicate(c, HandleKind::Weak))
    })?;
    lab::collect_all(t);
    // ANCHOR: race
    lab::start_cycle(t); // A and B are grey, and C is white
    t.scope(|t| {
        let c = lab::aaload(t.object(b), 0);
        store(t, b, Handle::NULL, on_delete);
        lab::mark(t); // A and B are black
        store(t, a, c, on_insert);
    });
    lab::finish_cycle(t);
    let is_kept = t.get(watch).is_some();
    // ANCHOR_END: race
    store(t, a, Handle::NULL, false);
    Ok(is_kept)
}

/// Runs the step under one collector.
pub fn run(collector: &Flag<bool>) {
    let step = |t: &mut Thread| {
        for (name, on_delete, on_insert) in [
            ("on both stores", true, true),
            ("only on B[0] = null", true, false),
            ("only on A[0] = C", false, true),
            ("on neither", false, false),
        ] {
            let fate = if survives(t, on_delete, on_insert)? { "kept" } else { "LOST" };
            println!("barrier {name:20} C is {fate}");
        }
        Ok(())
    };
    ch03_runtime::lab::run(lab::bare(collector), step).expect("the VM runs");
}

fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("cms") => run(&USE_CONC_MARK_SWEEP_GC),
        Some("g1") => run(&USE_G1_GC),
        _ => eprintln!("usage: lost cms|g1"),
    }
}
