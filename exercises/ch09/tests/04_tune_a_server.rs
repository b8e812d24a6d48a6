use ch03_runtime::flag::{INITIAL_HEAP_SIZE, MAX_HEAP_SIZE};
use ch03_runtime::prelude::*;
use ch09_collectors::lab;
use exercises_ch09::{obey, on};

use super::*;

fn tuned() -> VmBuilder {
    let vm = lab::bare(&ch08_gc_algorithms::USE_SERIAL_GC);
    obey(&vm, FLAGS);
    [&INITIAL_HEAP_SIZE, &MAX_HEAP_SIZE].iter().for_each(|flag| flag.set(64 << 20));
    vm
}

/// Runs the server, and insists that it has had at most so many pauses of a kind.
fn serve(t: &mut Thread, kind: &str, most: usize) -> Result<()> {
    let (_index, in_flight) = (t.new_bytes(&vec![0; 30 << 20])?, lab::objects(t, 1500)?);
    for slot in (0..1500).cycle().take(100_000) {
        t.scope(|t| t.new_bytes(&[0; 4000]).map(|it| t.object(in_flight).set_element(slot, it)))?;
    }
    let log = lab::take_log(&["gc", "gc,heap", "gc,age"]);
    let count = lab::pauses(&log.join("\n")).iter().filter(|pause| pause.is(kind)).count();
    let start = log[..log.len().min(24)].join("\n");
    assert!(count <= most, "{count} {kind} pauses are too many. The log begins:\n{start}");
    Ok(())
}

#[test]
fn there_is_no_full_collection() {
    on(tuned, |t| serve(t, "Full", 0));
}

#[test]
fn there_are_at_most_thirty_young_ones() {
    on(tuned, |t| serve(t, "Young", 30));
}
