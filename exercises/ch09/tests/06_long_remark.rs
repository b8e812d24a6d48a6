use std::any::Any;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use ch03_runtime::event::Event;
use ch03_runtime::flag::{INITIAL_HEAP_SIZE, MAX_HEAP_SIZE};
use ch03_runtime::prelude::*;
use ch08_gc_algorithms::event::Collected;
use ch08_gc_algorithms::{MAX_NEW_SIZE, NEW_SIZE};
use ch09_collectors::lab;
use exercises_ch09::{obey, on};

use super::*;

const MB: usize = 1 << 20;
const ROUNDS: usize = 12;
/// The objects in a megabyte.
const BATCH: usize = 256;

/// The bytes of young objects as the remark began, and of old ones.
static YOUNG: AtomicUsize = AtomicUsize::new(usize::MAX);
static OLD: AtomicUsize = AtomicUsize::new(usize::MAX);

fn tuned() -> VmBuilder {
    let vm = lab::bare(&ch09_collectors::USE_CONC_MARK_SWEEP_GC);
    obey(&vm, FLAGS);
    [&INITIAL_HEAP_SIZE, &MAX_HEAP_SIZE].iter().for_each(|flag| flag.set(256 * MB));
    [&NEW_SIZE, &MAX_NEW_SIZE].iter().for_each(|flag| flag.set(64 * MB));
    // The test says when the one cycle starts.
    obey(&vm, "-XX:+UseCMSInitiatingOccupancyOnly -XX:CMSInitiatingOccupancyFraction=100");
    vm.sink(|event: &dyn Event| {
        let pause = (event as &dyn Any).downcast_ref::<Collected>();
        if let Some(heap) = pause.filter(|it| it.title.kind == "Remark") {
            let old = heap.generations_before.expect("CMS has generations").old.used;
            OLD.store(old, SeqCst);
            YOUNG.store(heap.before.used - old, SeqCst);
        }
    })
}

/// Puts a new megabyte of objects in an array, from `first` on.
fn fill(t: &mut Thread, array: Handle, first: usize) -> Result<()> {
    (first..first + BATCH).try_for_each(|slot| {
        t.scope(|t| t.new_bytes(&[0; 4080]).map(|it| t.object(array).set_element(slot, it)))
    })
}

/// Runs the server through one cycle, and returns the end of the log.
fn serve(t: &mut Thread) -> Result<String> {
    let (sessions, in_flight) = (lab::objects(t, ROUNDS * BATCH)?, lab::objects(t, BATCH)?);
    for round in 0..ROUNDS {
        fill(t, sessions, round * BATCH)?;
        fill(t, in_flight, 0)?;
        lab::collect_young(t);
    }
    fill(t, in_flight, 0)?;
    lab::take_log(&[]);
    lab::start_cycle(t);
    lab::mark(t);
    (0..12).try_for_each(|_| fill(t, in_flight, 0))?;
    lab::finish_cycle(t);
    Ok(lab::take_log(&["gc", "gc,heap", "gc,age"]).join("\n"))
}

#[test]
fn the_remark_walks_at_most_four_megabytes() {
    on(tuned, |t| {
        let (log, walked) = (serve(t)?, YOUNG.load(SeqCst));
        assert!(walked <= 4 * MB, "{log}\n\nthe remark walked {}K of young objects", walked >> 10);
        Ok(())
    });
}

#[test]
fn requests_are_not_promoted() {
    on(tuned, |t| {
        let log = serve(t)?;
        let (old, limit) = (OLD.load(SeqCst), (ROUNDS + 1) * MB);
        assert!(old <= limit, "{log}\n\n{}K was promoted, for {ROUNDS} MB of sessions", old >> 10);
        Ok(())
    });
}
