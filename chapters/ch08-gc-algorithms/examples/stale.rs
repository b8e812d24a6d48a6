//! Step 5: a store that skips the write barrier, and the verifier catching what comes of it.

use ch03_runtime::heap::{ARRAY_HEADER_SIZE, Cause};
use ch03_runtime::prelude::*;
use ch03_runtime::{Slot, lab};
use ch08_gc_algorithms::VERIFY_AFTER_GC;

fn experiment(t: &mut Thread) -> Result<()> {
    let class = t.boot_class("java/lang/Object")?;
    // ANCHOR: stale
    let array = t.new_array(class, 4000)?;
    t.vm.collector.collect(t, Cause::Requested);

    let young = t.new_object(class)?;
    // SAFETY: there is none. The verifier stops the VM before the slot is followed.
    unsafe {
        let slot: &Slot = t.object(array).oop().part(ARRAY_HEADER_SIZE + 4 * 500);
        slot.store(Some(t.object(young).oop()));
    }
    t.vm.collector.collect(t, Cause::AllocationFailure);
    // ANCHOR_END: stale
    Ok(())
}

/// Runs the experiment, which does not return.
pub fn main() {
    VERIFY_AFTER_GC.set(true);
    lab::run(ch08_gc_algorithms::install(ch03_runtime::vm()), experiment).expect("the VM runs");
}
