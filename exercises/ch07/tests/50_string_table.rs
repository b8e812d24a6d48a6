use super::Table;
use ch03_runtime::prelude::*;
use ch03_runtime::seam::StringTable;
use ch03_runtime::string::Candidate;
use ch07_strings::Text;
use exercises_ch07::{after_java, on_bare, spy};
use parking_lot::Mutex;
use pretty_assertions::assert_eq;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

/// Each seed and text that has been hashed.
static HASHED: Mutex<Vec<(u64, String)>> = Mutex::new(Vec::new());

/// The number that a text starts with, so that `3a` and `3b` both belong at 3.
fn by_number(seed: u64, text: &Text<'_>) -> usize {
    let text = String::from_utf8_lossy(&text.bytes);
    HASHED.lock().push((seed, text.to_string()));
    number(&text)
}

fn number(text: &str) -> usize {
    text.split(|c: char| !c.is_ascii_digit()).next().unwrap().parse().unwrap_or(0)
}

/// Interns each word as a literal.
fn add(t: &mut Thread, table: &Table, words: &str) -> Vec<Handle> {
    words.split(' ').map(|word| table.intern(t, Candidate::Literal(word)).unwrap()).collect()
}

/// The table's places, with `_` for a vacant one.
fn picture(t: &Thread, table: &Table) -> String {
    let spell = |place: Option<Ref<'_>>| place.map_or("_".into(), |string| t.text(string.handle()));
    table.places(t).into_iter().map(spell).collect::<Vec<String>>().join(" ")
}

/// Asserts that the table has just these strings, and finds each of them.
#[track_caller]
fn assert_holds(t: &mut Thread, table: &Table, strings: &[Handle]) {
    let before = picture(t, table);
    assert_eq!(table.places(t).iter().flatten().count(), strings.len(), "in {before}");
    for &string in strings {
        let text = t.text(string);
        let found = add(t, table, &text)[0];
        assert!(t.same(found, string), "{text} was not found in {before}");
    }
}

#[test]
fn a_string_goes_in_the_first_vacant_place_from_its_home() {
    on_bare(spy::install, |t| {
        let table = Table::new(16, by_number);
        let strings = add(t, &table, "3a 4a 19a 15a 15b 0a");
        assert_eq!(picture(t, &table), "15b 0a _ 3a 4a 19a _ _ _ _ _ _ _ _ _ 15a");
        assert_holds(t, &table, &strings);
        Ok(())
    });
}

#[test]
fn the_first_string_with_a_text_is_the_one_that_stays() {
    on_bare(spy::install, |t| {
        let table = Table::new(8, |_, _| usize::MAX);
        let (first, second) = (t.new_string("ab")?, t.new_string("ab")?);
        for string in [first, second] {
            let interned = table.intern(t, Candidate::String(string))?;
            assert!(t.same(interned, first));
        }
        // This has the same two bytes as `ab`.
        add(t, &table, "扡");
        assert_eq!(picture(t, &table), "扡 _ _ _ _ _ _ ab");
        Ok(())
    });
}

#[test]
fn a_literal_that_is_present_is_not_allocated_again() {
    on_bare(spy::install, |t| {
        let table = Table::new(8, by_number);
        add(t, &table, "1a 1b");
        spy::during_next_allocation(|_| panic!("a second string was made"));
        add(t, &table, "1b");
        Ok(())
    });
}

// STAGE 2

#[test]
fn the_table_doubles_to_stay_half_empty() {
    on_bare(spy::install, |t| {
        let table = Table::new(8, by_number);
        add(t, &table, "1a 2a 12a 7a 7a 1a");
        assert_eq!(picture(t, &table), "_ 1a 2a _ 12a _ _ 7a");
        add(t, &table, "13a");
        assert_eq!(picture(t, &table), "_ 1a 2a _ _ _ _ 7a _ _ _ _ 12a 13a _ _");
        Ok(())
    });
}

#[test]
fn growing_loses_nothing_and_hashes_nothing_again() {
    on_bare(spy::install, |t| {
        let (table, mut strings) = (Table::new(2, by_number), Vec::new());
        for n in 0..200 {
            let word = format!("{}x{n}", n * n * 37 % 1009);
            HASHED.lock().clear();
            strings.extend(add(t, &table, &word));
            assert!(HASHED.lock().iter().all(|(_, text)| *text == word), "an old text was hashed");
        }
        assert_eq!(table.places(t).len(), 512);
        assert_holds(t, &table, &strings);
        Ok(())
    });
}

// STAGE 3

/// Plays the collector. `fate` gives a string's new place, or null if it has died. Returns how many
/// slots were visited, and how often Rust's allocator was called.
fn sweep(t: &mut Thread, table: &Table, fate: &[(Handle, Handle)]) -> (usize, u64) {
    t.stop_the_world(|world| {
        let (t, mut visits) = (world.current(), 0);
        let mut visit = |slot: &ch03_runtime::Slot| {
            visits += usize::from(slot.get(t).is_some());
            if let Some((_, new)) = fate.iter().find(|(old, _)| t.get(*old) == slot.get(t)) {
                // SAFETY: it is null or a current string.
                unsafe { slot.store(t.get(*new).map(Ref::oop)) };
            }
        };
        let allocations = allocation_counter::measure(|| table.sweep(world, &mut visit));
        (visits, allocations.count_total)
    })
}

#[test]
fn the_living_close_the_gap_that_the_dead_leave() {
    on_bare(spy::install, |t| {
        let table = Table::new(16, by_number);
        let strings = add(t, &table, "1a 1b 3a 1c 5a");
        let outcome = sweep(t, &table, &[(strings[0], Handle::NULL), (strings[1], Handle::NULL)]);
        assert_eq!(picture(t, &table), "_ 1c _ 3a _ 5a _ _ _ _ _ _ _ _ _ _");
        assert_eq!(outcome, (5, 0), "slots visited, and allocations");
        Ok(())
    });
}

#[test]
fn a_string_may_move() {
    on_bare(spy::install, |t| {
        let table = Table::new(8, by_number);
        let (old, new) = (add(t, &table, "1a")[0], t.new_string("1a")?);
        sweep(t, &table, &[(old, new)]);
        assert_holds(t, &table, &[new]);
        Ok(())
    });
}

#[test]
fn any_strings_may_die_even_round_the_end() {
    on_bare(spy::install, |t| {
        for deaths in 0..1 << 8 {
            let table = Table::new(16, by_number);
            let strings = add(t, &table, "13a 14a 13b 15a 13c 0a 15b 4a");
            let chosen = |bit| (0..8).filter(move |n| deaths >> n & 1 == bit).map(|n| strings[n]);
            let dead: Vec<_> = chosen(1).map(|string| (string, Handle::NULL)).collect();
            assert_eq!(sweep(t, &table, &dead), (8, 0), "slots visited, and allocations");
            assert_holds(t, &table, &chosen(0).collect::<Vec<_>>());
        }
        Ok(())
    });
}

#[test]
fn the_dead_do_not_count_towards_growing() {
    on_bare(spy::install, |t| {
        let table = Table::new(8, by_number);
        let dead = add(t, &table, "1a 2a 3a 4a").into_iter().map(|it| (it, Handle::NULL));
        sweep(t, &table, &dead.collect::<Vec<_>>());
        add(t, &table, "1b 2b 3b 5b");
        assert_eq!(picture(t, &table), "_ 1b 2b 3b _ 5b _ _");
        Ok(())
    });
}

// STAGE 4

/// A good hash, except that an attacker has prepared texts that collide under seed zero.
fn under_attack(seed: u64, text: &Text<'_>) -> usize {
    by_number(seed, text);
    if seed == 0 { 7 } else { good(seed, text) }
}

fn good(seed: u64, text: &Text<'_>) -> usize {
    let mut hasher = DefaultHasher::new();
    (seed, text).hash(&mut hasher);
    hasher.finish() as usize
}

fn flood(t: &mut Thread, table: &Table, numbers: std::ops::Range<usize>) -> Vec<Handle> {
    numbers.flat_map(|n| add(t, table, &format!("x{n}"))).collect()
}

/// How many different seeds have been used, in all tables.
fn seeds() -> usize {
    HASHED.lock().iter().map(|(seed, _)| seed).collect::<std::collections::BTreeSet<_>>().len()
}

#[test]
fn a_long_walk_brings_a_new_seed() {
    on_bare(spy::install, |t| {
        let table = Table::new(512, under_attack);
        let mut strings = flood(t, &table, 0..100);
        assert_eq!(seeds(), 1, "the hundredth string went past only 99");
        strings.extend(flood(t, &table, 100..101));
        assert_eq!(seeds(), 2, "the next went past 100");
        assert_holds(t, &table, &strings);
        assert_eq!(table.places(t).len(), 512);
        strings.extend(flood(t, &table, 101..300));
        assert_holds(t, &table, &strings);
        Ok(())
    });
}

#[test]
fn nobody_can_know_the_new_seed() {
    on_bare(spy::install, |t| {
        for _ in 0..2 {
            flood(t, &Table::new(512, under_attack), 0..101);
        }
        assert_eq!(seeds(), 3, "zero, and one for each table");
        Ok(())
    });
}

#[test]
fn a_seed_that_does_not_help_is_tried_once_at_each_size() {
    on_bare(spy::install, |t| {
        let table = Table::new(256, by_number);
        let mut strings = flood(t, &table, 0..128);
        assert_eq!(seeds(), 2);
        strings.extend(flood(t, &table, 128..200));
        assert_eq!(seeds(), 3);
        assert_holds(t, &table, &strings);
        Ok(())
    });
}

// STAGE 5

#[test]
fn a_string_that_is_found_is_kept_alive() {
    on_bare(spy::install, |t| {
        let table = Table::new(8, by_number);
        let strings = add(t, &table, "1a 1b");
        spy::kept_alive();
        add(t, &table, "1b");
        assert_eq!(spy::kept_alive(), [t.object(strings[1]).oop()]);
        Ok(())
    });
}

/// Interns `7mine`, while something else happens to the table. If this hangs, you hold a lock.
fn interrupted(t: &mut Thread, table: &Arc<Table>, meanwhile: fn(&mut Thread, &Table)) -> Handle {
    let shared = Arc::clone(table);
    spy::during_next_allocation(move |t| t.scope(|t| meanwhile(t, &shared)));
    add(t, table, "7mine")[0]
}

#[test]
fn no_lock_is_held_while_allocating() {
    on_bare(spy::install, |t| {
        let table = Arc::new(Table::new(8, by_number));
        add(t, &table, "7a");
        let mine = interrupted(t, &table, |t, table| {
            let dead = add(t, table, "7a")[0];
            sweep(t, table, &[(dead, Handle::NULL)]);
        });
        assert_holds(t, &table, &[mine]);
        Ok(())
    });
}

#[test]
fn another_thread_may_get_there_first() {
    on_bare(spy::install, |t| {
        let table = Arc::new(Table::new(8, by_number));
        let mine = interrupted(t, &table, |t, table| {
            add(t, table, "7mine");
            spy::kept_alive();
        });
        assert_eq!(spy::kept_alive(), [t.object(mine).oop()], "the winner was found, too");
        assert_holds(t, &table, &[mine]);
        Ok(())
    });
}

#[test]
fn the_seed_may_change_meanwhile() {
    on_bare(spy::install, |t| {
        let table = Arc::new(Table::new(8, under_attack));
        let mine = interrupted(t, &table, |t, table| _ = flood(t, table, 0..150));
        let again = add(t, &table, "7mine")[0];
        assert!(t.same(mine, again), "it was put where the old seed said");
        Ok(())
    });
}

#[test]
fn java_runs_on_your_table_while_strings_move_and_die() {
    let source = r#"class Main {
        static class Till extends Thread {
            final String[] kept = new String[500];
            public void run() {
                for (int n = 0; n < 20_000; n++) {
                    String order = Integer.toString(n).concat(" cups").intern();
                    if (n % 40 == 0) kept[n / 40] = order;
                    if (n % 8000 == 0) System.gc();
                }
            }
        }
        static String run() throws InterruptedException {
            Till[] tills = { new Till(), new Till(), new Till() };
            for (Till till : tills) till.start();
            for (Till till : tills) till.join();
            System.gc();
            for (int n = 0; n < 500; n++)
                for (Till till : tills)
                    if (till.kept[n] != new String(till.kept[n]).intern()) return till.kept[n];
            return tills[0].kept[1] == "40 cups" ? "one of each" : "40 cups";
        }
    }"#;
    let vm = || ch08_gc_algorithms::vm().strings(Table::new(1024, good));
    after_java(vm, source, |t, text| {
        assert_eq!(t.text(text), "one of each");
        let table: &Table = (&*t.vm.strings as &dyn std::any::Any).downcast_ref().unwrap();
        assert!(table.places(t).iter().flatten().count() < 10_000, "the dead are still there");
        Ok(())
    });
}
