//! The table on a VM that runs no code, compared with a plain map.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use ch03_runtime::prelude::*;
use ch07_strings::{STRING_TABLE_SIZE, Table, TableSize, Text, lab};
use fastrand::Rng;
use jdk_samples::isolated;
use pretty_assertions::assert_eq;

/// Runs a test on a table that starts as small as it can.
fn with_table(test: fn(&mut Thread, &'static Table) -> Result<()>) {
    isolated(|| {
        STRING_TABLE_SIZE.set(TableSize::new(128).unwrap());
        let vm = ch07_strings::install(ch03_runtime::vm());
        ch03_runtime::lab::run(vm, move |t| test(t, Table::of(t).unwrap())).unwrap();
    });
}

/// A short text, from an alphabet in which different texts often have the same bytes.
fn random_text(rng: &mut Rng) -> Vec<u16> {
    let alphabet = [0, 1, 0x61, 0xE9, 0x100, 0x101, 0x6161, 0xD83D, 0xDE00];
    (0..rng.usize(0..5)).map(|_| alphabet[rng.usize(..alphabet.len())]).collect()
}

#[test]
fn it_agrees_with_a_plain_map_as_strings_come_and_go() {
    with_table(|t, table| {
        let (mut rng, mut model) = (Rng::with_seed(7), HashMap::<Vec<u16>, Handle>::new());
        let mut ever = HashSet::new();
        lab::sweep(t, |_| false);
        for _ in 0..60 {
            for _ in 0..rng.usize(..1500) {
                let units = random_text(&mut rng);
                let (made, by_text) = (t.new_string_utf16(&units)?, rng.bool());
                let got = if by_text { t.literal(&t.text(made))? } else { t.intern(made)? };
                assert_eq!(t.utf16(got), units);
                let is_new = ever.insert(t.object(got).oop());
                match model.get(&units) {
                    Some(&expected) => assert!(t.same(got, expected)),
                    None => assert!(is_new && (by_text || t.same(got, made))),
                }
                model.insert(units, got);
            }
            let (percent, mut alive) = (rng.u32(..=100), HashSet::new());
            let mut strings: Vec<_> = model.values().map(|&it| t.object(it).oop()).collect();
            strings.sort_by_key(|oop| oop.address());
            alive.extend(strings.into_iter().filter(|_| rng.u32(..100) < percent));
            model.retain(|_, string| alive.contains(&t.object(*string).oop()));
            lab::sweep(t, |string| alive.contains(&string.oop()));
            assert_eq!(table.statistics(t).entries, model.len());
            assert!(lab::sweep(t, |_| true) <= 2 * model.len(), "the dead are never a majority");
        }
        Ok(())
    });
}

#[test]
fn a_string_that_has_moved_is_found_at_its_new_address() {
    with_table(|t, _| {
        let (mut moves, mut copies) = (HashMap::new(), Vec::new());
        for text in (0..1000).map(|number| number.to_string()) {
            let (old, new) = (t.literal(&text)?, t.new_string(&text)?);
            moves.insert(t.object(old).oop(), t.object(new).oop());
            copies.push((text, new));
        }
        t.stop_the_world(|world| {
            world.weak_roots(&mut |slot| {
                let moved = slot.load().and_then(|old| moves.get(&old).copied());
                // SAFETY: the copy is a string too, and nothing ever moves in this heap.
                unsafe { slot.store(moved) };
            });
        });
        for (text, new) in copies {
            let found = t.literal(&text)?;
            assert!(t.same(found, new));
        }
        Ok(())
    });
}

#[test]
fn finding_a_string_allocates_nothing_in_either_heap() {
    with_table(|t, _| {
        let (first, second) = (t.literal("espresso")?, t.new_string("espresso")?);
        // With no buffer, a thread's every allocation shows in the heap's usage.
        t.stop_the_world(|world| world.retire_tlabs());
        let look_up = |t: &mut Thread| {
            let found = [t.literal("espresso").unwrap(), t.intern(second).unwrap()];
            assert!(found.iter().all(|&string| t.same(string, first)));
        };
        t.scope(look_up); // makes room for its handles
        let used = t.vm.collector.usage().used;
        let native = allocation_counter::measure(|| (0..100).for_each(|_| t.scope(look_up)));
        assert_eq!((native.count_total, t.vm.collector.usage().used), (0, used));
        Ok(())
    });
}

#[test]
fn threads_agree_while_the_table_is_rebuilt_and_swept_under_them() {
    static DONE: AtomicBool = AtomicBool::new(false);
    fn work(t: &mut Thread) -> Vec<usize> {
        let intern = |number| {
            t.poll();
            t.scope(|t| {
                (0..3).for_each(|n| _ = t.literal(&format!("junk {number} {n}")).unwrap());
                let string = t.literal(&format!("kept {number}")).unwrap();
                t.object(string).oop().address()
            })
        };
        (0..10_000).map(intern).collect()
    }
    with_table(|t, table| {
        let keep = |string: Ref<'_>| Text::of(string).bytes.starts_with(b"kept");
        let sweeper = t.vm.spawn(None, move |t| {
            while !DONE.load(Relaxed) {
                lab::sweep(t, keep);
                t.blocking(|| std::thread::sleep(std::time::Duration::from_millis(1)));
            }
        });
        let workers = [(); 4].map(|()| t.vm.spawn(None, work).unwrap());
        let seen = t.blocking(|| workers.map(|worker| worker.join().unwrap()));
        DONE.store(true, Relaxed);
        t.blocking(|| sweeper.unwrap().join().unwrap());
        assert!(seen.iter().all(|addresses| *addresses == seen[0]));
        lab::sweep(t, keep);
        assert_eq!(table.statistics(t).entries, 10_000);
        Ok(())
    });
}

#[test]
fn a_table_that_is_nearly_empty_shrinks() {
    with_table(|t, table| {
        for count in [20_000, 100] {
            (0..count).try_for_each(|number| t.literal(&number.to_string()).map(drop))?;
            let statistics = table.statistics(t);
            assert!(statistics.buckets >= statistics.entries && statistics.longest_chain < 16);
            lab::sweep(t, |_| false);
        }
        assert_eq!(table.statistics(t).buckets, 128);
        Ok(())
    });
}
