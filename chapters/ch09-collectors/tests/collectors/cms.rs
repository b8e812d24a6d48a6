//! CMS: when it starts a cycle, and what it does when a cycle is not enough.

use ch03_runtime::prelude::*;
use ch08_gc_algorithms::{NEW_SIZE, PRETENURE_SIZE_THRESHOLD};
use ch09_collectors::*;
use jdk_samples::sample;
use pretty_assertions::assert_eq;

use crate::{CMS, VM, count, is_intact, java, on_bare, shelf, take_pauses};

fn old_arrays() {
    NEW_SIZE.set(2 << 20);
    PRETENURE_SIZE_THRESHOLD.set(50 << 10);
    USE_CMS_INITIATING_OCCUPANCY_ONLY.set(true);
}

/// The titles of the pauses in one whole cycle.
fn one_cycle(t: &mut Thread) -> Vec<String> {
    lab::start_cycle(t);
    lab::finish_cycle(t);
    take_pauses().into_iter().map(|pause| pause.title).collect()
}

#[test]
fn a_cycle_stops_the_program_twice() {
    on_bare(&USE_CONC_MARK_SWEEP_GC, 16, old_arrays, |t| {
        assert_eq!(one_cycle(t)[1..], ["Initial Mark", "Remark"]);
        Ok(())
    });
}

#[test]
fn the_remark_can_be_given_an_empty_eden() {
    let flags = || CMS_SCAVENGE_BEFORE_REMARK.set(true);
    on_bare(&USE_CONC_MARK_SWEEP_GC, 16, flags, |t| {
        assert_eq!(one_cycle(t)[1..], ["Initial Mark", "Young (Allocation Failure)", "Remark"]);
        Ok(())
    });
}

#[test]
fn a_lower_fraction_starts_the_first_cycle_earlier() {
    let occupancy = |percent: usize| {
        let only = "-XX:+UseCMSInitiatingOccupancyOnly -XX:CMSInitiatingOccupancyFraction";
        let command =
            format!("{CMS} -Xms68m -Xmx68m -Xmn4m {only}={percent} -Xlog:gc Requests 60000");
        let pauses = lab::pauses(&java("ch09/Requests", &command));
        pauses.iter().find(|pause| pause.is("Initial Mark")).unwrap().heap.unwrap()[0]
    };
    for (percent, megabytes) in [(50, 32), (75, 48)] {
        assert!((megabytes..megabytes + 4).contains(&occupancy(percent)));
    }
}

#[test]
fn outrunning_a_cycle_is_a_concurrent_mode_failure() {
    let log = sample("ch09/Outrun").run_on(VM).success();
    let (_, afterwards) = log.split_once("Concurrent Mode Failure").expect(&log);
    assert_eq!(count(afterwards, "Full"), 1);
}

/// Drops the first of two old arrays, collects, and says whether the second has moved.
fn does_a_full_collection_move(t: &mut Thread) -> Result<bool> {
    let shelf = shelf(t, 2, 100 << 10)?;
    let address = |t: &mut Thread| t.scope(|t| t.object(t.objects(shelf)[1]).oop());
    let before = address(t);
    t.object(shelf).set_element(0, Handle::NULL);
    lab::collect_all(t);
    assert!(is_intact(t, shelf, 1));
    Ok(address(t) != before)
}

#[test]
fn full_collections_sweep_until_it_is_time_to_compact() {
    let flags = || {
        old_arrays();
        CMS_FULL_GCS_BEFORE_COMPACTION.set(2);
    };
    on_bare(&USE_CONC_MARK_SWEEP_GC, 16, flags, |t| {
        let moved = (0..3).map(|_| does_a_full_collection_move(t)).collect::<Result<Vec<_>>>()?;
        assert_eq!(moved, [false, false, true]);
        Ok(())
    });
}

#[test]
fn told_never_to_compact_it_still_does_rather_than_fail() {
    let flags = || {
        old_arrays();
        USE_CMS_COMPACT_AT_FULL_COLLECTION.set(false);
    };
    on_bare(&USE_CONC_MARK_SWEEP_GC, 16, flags, |t| {
        assert!(!does_a_full_collection_move(t)?);
        let shelf = shelf(t, 130, 100 << 10)?;
        (0..130).step_by(2).for_each(|index| t.object(shelf).set_element(index, Handle::NULL));
        t.new_bytes(&vec![0; 4 << 20])?;
        assert!((1..130).step_by(2).all(|index| is_intact(t, shelf, index)));
        Ok(())
    });
}
