//! G1: its remembered sets, its large objects, its failures, and its model.

use std::time::Duration;

use ch03_runtime::HandleKind;
use ch03_runtime::prelude::*;
use ch08_gc_algorithms::{MAX_TENURING_THRESHOLD, NEW_SIZE};
use ch09_collectors::g1::model::{Model, Sample};
use ch09_collectors::*;
use jdk_samples::{sample, shape};
use pretty_assertions::assert_eq;

use crate::{G1, VM, count, is_intact, java, on_bare, put, shelf, take_pauses};

/// Leaves it to the test to start a cycle, and gives every pause all the time that it wants.
fn no_cycles() {
    MAX_GC_PAUSE_MILLIS.set(3_600_000);
    INITIATING_HEAP_OCCUPANCY_PERCENT.set(100);
    G1_USE_ADAPTIVE_IHOP.set(false);
}

fn megabytes_used(t: &Thread) -> usize {
    t.vm.collector.usage().used >> 20
}

#[test]
fn a_humongous_array_goes_in_the_first_young_pause_after_its_last_reference() {
    on_bare(&USE_G1_GC, 32, no_cycles, |t| {
        let old = lab::objects(t, 2)?;
        lab::collect_all(t);
        put(t, old, 1, 3 << 20)?;
        for _ in 0..3 {
            lab::collect_young(t);
            assert!(megabytes_used(t) == 3 && is_intact(t, old, 1));
        }
        t.object(old).set_element(1, Handle::NULL);
        lab::collect_young(t);
        assert_eq!(megabytes_used(t), 0);
        Ok(())
    });
}

#[test]
fn a_humongous_array_of_references_waits_for_a_marking() {
    on_bare(&USE_G1_GC, 32, no_cycles, |t| {
        t.scope(|t| lab::objects(t, 1 << 20).map(drop))?;
        lab::collect_young(t);
        assert_eq!(megabytes_used(t), 4);
        lab::start_cycle(t);
        lab::finish_cycle(t);
        assert_eq!(megabytes_used(t), 0);
        Ok(())
    });
}

#[test]
fn large_frames_need_no_full_collection() {
    let log = sample("ch09/Frames").run_with(VM, &["-Xlog:gc"]).success();
    assert!(count(&log, "Young") > 5 && count(&log, "Full") == 0, "{log}");
}

/// Leaves 16 old regions a quarter alive, marks them, and returns what leads to the living.
fn mostly_garbage(t: &mut Thread) -> Result<Handle> {
    let shelf = shelf(t, 1600, 10_000)?;
    lab::collect_all(t);
    (0..1600).filter(|it| it % 4 > 0).for_each(|it| t.object(shelf).set_element(it, Handle::NULL));
    take_pauses();
    lab::start_cycle(t);
    lab::finish_cycle(t);
    Ok(shelf)
}

#[test]
fn a_cycle_is_logged_as_hotspot_logs_it() {
    on_bare(&USE_G1_GC, 64, no_cycles, |t| {
        mostly_garbage(t)?;
        lab::collect_young(t);
        let expected = "Pause Young (Concurrent Start) (Metadata GC Threshold) 1M->1M(1M) 1.0ms
            Concurrent Mark Cycle
            Pause Remark 1M->1M(1M) 1.0ms
            Pause Cleanup 1M->1M(1M) 1.0ms
            Concurrent Mark Cycle 1.0ms
            Pause Young (Mixed) (G1 Evacuation Pause) 1M->1M(1M) 1.0ms";
        let expected: Vec<_> = expected.lines().map(|line| shape(line.trim())).collect();
        assert_eq!(lab::take_log(&["gc"]).iter().map(|it| shape(it)).collect::<Vec<_>>(), expected);
        Ok(())
    });
}

#[test]
fn mixed_pauses_find_references_stored_after_the_marking() {
    on_bare(&USE_G1_GC, 64, no_cycles, |t| {
        let other = lab::objects(t, 200_000)?; // humongous, so it stays where it is
        let shelf = mostly_garbage(t)?;
        t.object(shelf).try_copy(0, t.object(other), 0, 800).unwrap();
        (0..800).for_each(|index| t.object(shelf).set_element(index, Handle::NULL));
        (0..8).for_each(|_| lab::collect_young(t));
        assert!(megabytes_used(t) <= 8 && !take_pauses().iter().any(|pause| pause.is("Full")));
        let holder = |index| if index < 800 { other } else { shelf };
        assert!((0..1600).step_by(4).all(|index| is_intact(t, holder(index), index)));
        Ok(())
    });
}

#[test]
fn reading_a_weak_handle_during_marking_keeps_the_object() {
    on_bare(&USE_G1_GC, 32, no_cycles, |t| {
        let holder = lab::objects(t, 1)?;
        let [read, unread] = t.scope(|t| {
            let both = [lab::objects(t, 0)?, lab::objects(t, 0)?];
            lab::collect_all(t);
            Ok(both.map(|it| t.duplicate(it, HandleKind::Weak)))
        })?;
        lab::start_cycle(t);
        lab::mark(t);
        t.scope(|t| t.object(holder).set_element(0, t.get(read)));
        lab::finish_cycle(t);
        assert!(t.get(read).is_some() && t.get(unread).is_none());
        Ok(())
    });
}

#[test]
fn objects_for_which_there_is_no_room_stay_where_they_are() {
    let flags = || {
        no_cycles();
        NEW_SIZE.set(12 << 20);
        MAX_TENURING_THRESHOLD.set(0);
    };
    on_bare(&USE_G1_GC, 16, flags, |t| {
        // Garbage teaches the model that nothing survives, so it leaves no room for survivors.
        let litter = lab::objects(t, 1)?;
        (0..15_000).try_for_each(|_| put(t, litter, 0, 10_000))?;
        lab::collect_young(t);
        let shelf = shelf(t, 1100, 10_000)?;
        lab::collect_young(t);
        assert!(lab::take_log(&["gc"]).contains(&"To-space exhausted".into()));
        for collect in [lab::collect_young, lab::collect_all] {
            assert!((0..1100).all(|index| is_intact(t, shelf, index)));
            collect(t);
        }
        Ok(())
    });
}

#[test]
fn eden_starts_small_and_at_most_doubles() {
    let log =
        java("ch09/Requests", &format!("{G1} -Xms512m -Xmx512m -Xlog:gc+heap Requests 60000"));
    let eden = |line: &str| line.split_once("Eden regions: ")?.1.split_once("->")?.0.parse().ok();
    let edens: Vec<usize> = log.lines().filter_map(eden).collect();
    assert!(edens[0] == 4 && edens.is_sorted_by(|a, b| *b <= 4.max(2 * a)), "{edens:?}");
}

#[test]
fn a_lower_goal_gives_a_smaller_eden_and_both_are_met() {
    let settle = |goal| {
        let (mut model, mut sample) = (Model::default(), Sample::default());
        for _ in 0..20 {
            let eden = model.eden(goal, 0);
            let (copied, pause) = (eden / 10, Duration::from_nanos(1_000_000 + eden as u64 / 2));
            sample = Sample { pause, eden, young: eden, survived: copied, copied };
            model.learn(sample);
            assert!(pause <= goal && model.eden(goal, 1 << 20) <= model.eden(goal, 0));
        }
        assert!(sample.pause > goal / 2);
        sample.eden
    };
    assert!(settle(Duration::from_millis(10)) * 5 < settle(Duration::from_millis(100)));
}

#[test]
fn equal_strings_come_to_share_an_array() {
    let output = sample("ch09/Towns").run_with(VM, &["-XX:+VerifyAfterGC"]).success();
    assert_eq!(output, "one array: false\none array: true\none string: false\n");
}
