//! Step 3: how many monitors `Receipts` needs, on the last chapter's VM or on this one.

#[path = "../../ch06-invokedynamic/examples/lab/mod.rs"]
mod lab;

use std::any::Any;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use ch03_runtime::event::{Event, MonitorChanged};
use ch03_runtime::prelude::*;

static INFLATED: AtomicUsize = AtomicUsize::new(0);

// ANCHOR: count
fn count(event: &dyn Event) {
    if let Some(change) = (event as &dyn Any).downcast_ref::<MonitorChanged>()
        && change.is_inflated
        && change.class.name() == "java/lang/StringBuffer"
    {
        INFLATED.fetch_add(1, Relaxed);
    }
}
// ANCHOR_END: count

/// Runs `Receipts` on a VM, and prints how often a buffer was given a monitor.
pub fn run(vm: VmBuilder) -> usize {
    lab::boot(vm.sink(count), Some(&jdk_samples::sample("ch10/Receipts").classes()), |t| {
        let class = lab::load(t, "Receipts")?;
        t.invoke_named(class, ("main", "([Ljava/lang/String;)V"), args![Handle::NULL]).map(drop)
    });
    let inflated = INFLATED.load(Relaxed);
    // A buffer that loses its monitor between two calls gets another, so we round.
    println!("monitors handed out: {}", inflated / 1000 * 1000);
    inflated
}

fn main() {
    let is_old = std::env::args().any(|argument| argument == "ch09");
    run(if is_old { ch09_collectors::vm() } else { ch10_jmm::vm() });
}
