//! The gang, and the sizes that Parallel chooses.

use ch08_gc_algorithms::{NEW_SIZE, USE_SERIAL_GC};
use ch09_collectors::{PARALLEL_GC_THREADS, USE_PARALLEL_GC, lab};

use crate::{PARALLEL, count, java, on_bare, put, shelf, take_pauses};

/// The kilobytes that a space may hold after each collection of a run of `Requests`.
fn capacities(space: &str, flags: &str) -> Vec<usize> {
    let command = format!("{PARALLEL} -Xmx256m {flags} -Xlog:gc+heap Requests 40000");
    let capacity = |line: &str| {
        let after = line.split_once(space)?.1.split_once("->")?.1;
        after.split(['(', 'K']).nth(2)?.parse().ok()
    };
    java("ch09/Requests", &command).lines().filter_map(capacity).collect()
}

#[test]
fn eden_grows_only_while_the_goal_for_throughput_is_missed() {
    let content = capacities("Eden: ", "-XX:GCTimeRatio=0");
    let never_content = capacities("Eden: ", "-XX:GCTimeRatio=100000000");
    assert!(content.iter().all(|&eden| eden <= 4096), "{content:?}");
    assert!(never_content.is_sorted() && never_content.last() > Some(&40_000), "{never_content:?}");
}

#[test]
fn the_goal_for_pauses_comes_first() {
    let edens = capacities("Eden: ", "-XX:GCTimeRatio=100000000 -XX:MaxGCPauseMillis=0");
    assert!(edens.iter().rev().is_sorted() && edens.last() < Some(&1024), "{edens:?}");
}

#[test]
fn the_survivor_spaces_follow_what_survives_unless_that_is_turned_off() {
    let fixed = capacities("From: ", "-Xmn60m -XX:-UseAdaptiveSizePolicy");
    let adaptive = capacities("From: ", "-Xms250m -Xmn20m -XX:SurvivorRatio=1");
    assert!(!fixed.is_empty() && fixed.iter().all(|&it| it == 6144), "{fixed:?}");
    assert!(adaptive.last() < adaptive.first() && adaptive.last() > Some(&2000), "{adaptive:?}");
}

#[test]
fn an_object_that_many_workers_reach_is_copied_once() {
    let flags = || PARALLEL_GC_THREADS.set(4);
    on_bare(&USE_PARALLEL_GC, 64, flags, |t| {
        let tables = (0..8).map(|_| lab::objects(t, 20_000)).collect::<Result<Vec<_>, _>>()?;
        lab::collect_all(t);
        for _ in 0..5 {
            let shared = shelf(t, 20_000, 8)?;
            for &table in &tables {
                t.object(shared).try_copy(0, t.object(table), 0, 20_000).unwrap();
            }
            lab::collect_young(t);
            let expected = t.objects(shared);
            for &table in &tables {
                assert!(t.objects(table).iter().zip(&expected).all(|(&a, &b)| t.same(a, b)));
            }
        }
        Ok(())
    });
}

#[test]
fn one_large_promotion_does_not_make_every_later_collection_full() {
    let flags = || NEW_SIZE.set(40 << 20);
    on_bare(&USE_SERIAL_GC, 64, flags, |t| {
        let kept = shelf(t, 1700, 10_000)?;
        (0..50_000).try_for_each(|_| put(t, kept, 0, 10_000))?;
        let pauses = take_pauses();
        assert!(pauses.iter().filter(|pause| pause.is("Full")).count() <= 3, "{pauses:#?}");
        Ok(())
    });
}

#[test]
fn roomy_survivors_end_the_full_collections() {
    let run =
        |young| java("ch09/Requests", &format!("-Xms64m -Xmx64m {young} -Xlog:gc Requests 200000"));
    let (cramped, roomy) = (run("-Xmn8m"), run("-Xmn32m"));
    assert!(count(&cramped, "Full") >= 2 && count(&roomy, "Full") == 0, "{cramped}{roomy}");
    assert!(count(&cramped, "Young") > 3 * count(&roomy, "Young"));
}
