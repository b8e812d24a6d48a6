use super::*;
use ch03_runtime::flag::{self, Flag};
use ch08_gc_algorithms::{USE_MARK_COMPACT_GC, USE_MARK_SWEEP_GC};
use exercises_ch08::{bare, collect_all, on};

fn under(collector: &Flag<bool>) -> VmBuilder {
    collector.set(true);
    flag::INITIAL_HEAP_SIZE.set(HEAP);
    flag::MAX_HEAP_SIZE.set(HEAP);
    bare()
}

fn fits_after_spoiling(t: &mut Thread) -> Result<bool> {
    spoil(t)?;
    collect_all(t);
    let alive = t.vm.collector.usage().used;
    assert!(alive < HEAP / 200, "{alive} bytes are alive");
    Ok(bytes(t, LARGE).inspect_err(|_| _ = t.catch()).is_ok())
}

#[test]
fn mark_sweep_has_no_room_for_a_megabyte() {
    on(
        || under(&USE_MARK_SWEEP_GC),
        |t| fits_after_spoiling(t).map(|fits| assert!(!fits, "there is still a large hole")),
    );
}

#[test]
fn mark_compact_has_plenty() {
    on(|| under(&USE_MARK_COMPACT_GC), |t| fits_after_spoiling(t).map(|fits| assert!(fits)));
}
