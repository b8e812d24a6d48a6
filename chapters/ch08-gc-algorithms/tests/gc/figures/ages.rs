//! Objects growing old under Serial. Weak handles say where each is, and when it has been freed.

use std::ops::Range;
use std::sync::OnceLock;

use book_trace::{Trace, Value, json};
use ch03_runtime::flag::{INITIAL_HEAP_SIZE, MAX_HEAP_SIZE};
use ch03_runtime::heap::Cause;
use ch03_runtime::prelude::*;
use ch03_runtime::{HandleKind, lab};
use ch08_gc_algorithms::generational::{Design, Generational};
use ch08_gc_algorithms::{MAX_TENURING_THRESHOLD, NEW_SIZE, SURVIVOR_RATIO};
use ch08_gc_algorithms::{TARGET_SURVIVOR_RATIO, drive};

use super::{bare, list};

/// The bytes of each object. One fits in each megabyte of a space, with some to spare.
const SIZE: usize = 950 << 10;
const THRESHOLD: u32 = 3;
/// What the program does before each young collection: the objects that it makes, of which it keeps
/// those that have a name, and the ones that it drops.
const ROUNDS: [(&str, &str); 6] = [
    (".A..B.", ""),
    ("...C..", "B"),
    ("......", ""),
    (".....D", "C"),
    ("EFG.HI", "D"),
    ("......", "EFGHI"),
];

/// The addresses of Eden, the two survivor spaces and the old generation.
static SPACES: OnceLock<[Range<usize>; 4]> = OnceLock::new();
const OLD: usize = 3;

struct Tracked {
    name: char,
    weak: Handle,
    strong: Option<Handle>,
}

/// An object that has not been freed.
#[derive(Clone, Copy)]
struct Seen {
    id: usize,
    name: char,
    address: usize,
    space: usize,
    age: u32,
    is_alive: bool,
}

fn look(t: &Thread, all: &[Tracked]) -> Vec<Seen> {
    let see = |(id, it): (usize, &Tracked)| {
        let object = t.get(it.weak)?;
        let (address, age) = (object.oop().address(), object.mark().age());
        let space = SPACES.get()?.iter().position(|space| space.contains(&address)).unwrap();
        Some(Seen { id, name: it.name, address, space, age, is_alive: it.strong.is_some() })
    };
    let mut seen: Vec<_> = all.iter().enumerate().filter_map(see).collect();
    seen.sort_by_key(|it| it.address);
    seen
}

fn draw(seen: &[Seen]) -> Value {
    let space = |space| {
        let inside = seen.iter().filter(move |it| it.space == space);
        let name = |it: &Seen| it.name.is_alphabetic().then_some(it.name);
        let draw = |it: &Seen| json!({ "id": it.id, "name": name(it), "age": it.age, "alive": it.is_alive });
        inside.map(draw).collect::<Value>()
    };
    (0..=OLD).map(space).collect()
}

/// The names of some objects in order, with the verb that suits their number.
fn subject(some: impl IntoIterator<Item = char>, [one, more]: [&str; 2]) -> Option<String> {
    let mut names = Vec::from_iter(some);
    names.sort_unstable();
    let verb = if names.len() == 1 { one } else { more };
    (!names.is_empty()).then(|| format!("{} {verb}", list(names)))
}

fn tell_filling(round: usize, (made, dropped): (&str, &str)) -> String {
    let kept = subject(made.chars().filter(|it| it.is_alphabetic()), ["is", "are"]);
    let kept = kept.map_or("none is".into(), |it| format!("only {it}"));
    let dropped = subject(dropped.chars(), ["has", "have"]);
    let dropped = dropped.map_or(String::new(), |it| format!(" {it} died meanwhile."));
    let opening =
        if round == 0 { "Objects are born in Eden, at age 0." } else { "Eden fills again." };
    format!("{opening} Of these {}, {kept} still in use.{dropped}", made.len())
}

fn tell_collection(round: usize, before: &[Seen], after: &[Seen]) -> String {
    let was = |it: &Seen| *before.iter().find(|old| old.id == it.id).unwrap();
    let those = |test: &dyn Fn(&Seen) -> bool, verbs| {
        subject(after.iter().filter(|it| test(it)).map(|it| it.name), verbs)
    };
    let is_promoted = |it: &Seen| it.space == OLD && was(it).space != OLD;
    let to = after.iter().map(|it| it.space).find(|&space| space != OLD);
    let sentences = [
        those(&|it| it.space != OLD, ["is", "are"])
            .map(|it| format!("{it} copied to survivor {}, one older.", to.unwrap() - 1)),
        to.is_none().then(|| "Nothing young is alive, so nothing is copied.".into()),
        (round == 0).then(|| "Eden is empty again, and the dead cost nothing.".into()),
        (round == 1).then(|| "The survivor spaces have changed roles.".into()),
        those(&|it| it.space != OLD && it.age == THRESHOLD, ["has", "have"])
            .map(|it| format!("{it} reached the threshold, but is not promoted yet.")),
        those(&|it| is_promoted(it) && was(it).age >= THRESHOLD, ["came", "came"])
            .map(|it| format!("{it} in at age {THRESHOLD}, and is promoted.")),
        those(&|it| is_promoted(it) && was(it).age < THRESHOLD, ["finds", "find"])
            .map(|it| format!("{it} it full: old at the first collection, for want of room.")),
        those(&|it| !it.is_alive, ["is", "are"])
            .map(|it| format!("{it} dead too, but a young collection can't see that.")),
    ];
    let sentences = Vec::from_iter(sentences.into_iter().flatten());
    format!("Young collection {}. {}", round + 1, sentences.join(" "))
}

fn experiment(t: &mut Thread) -> Result<Trace> {
    let cells = SPACES.get().unwrap().clone().map(|space| space.len() / SIZE);
    let mut trace = Trace::new(json!({ "cells": cells }));
    crate::collect(t); // so that the VM's own objects take none of the young generation
    let mut all = Vec::<Tracked>::new();
    for (round, (made, dropped)) in ROUNDS.into_iter().enumerate() {
        for name in made.chars() {
            let new = t.new_array(t.vm.primitive(BasicType::Byte), SIZE as i32)?;
            all.push(Tracked { name, weak: t.duplicate(new, HandleKind::Weak), strong: Some(new) });
        }
        let dying = all.iter_mut().filter(|it| it.name == '.' || dropped.contains(it.name));
        dying.filter_map(|it| it.strong.take()).for_each(|strong| t.delete(strong));
        let before = look(t, &all);
        assert_eq!(before.iter().filter(|it| it.space == 0).count(), cells[0], "Eden is full");
        trace.step(tell_filling(round, (made, dropped)), draw(&before));

        t.vm.collector.collect(t, Cause::AllocationFailure);
        let after = look(t, &all);
        assert!(after.iter().all(|it| it.space != 0), "Eden is empty");
        trace.step(tell_collection(round, &before, &after), draw(&after));
    }

    let dead =
        subject(look(t, &all).iter().filter(|it| !it.is_alive).map(|it| it.name), ["is", "are"]);
    crate::collect(t);
    let last = look(t, &all);
    assert!(last.iter().all(|it| it.is_alive));
    let text = format!("It takes a full collection to find that {} garbage.", dead.unwrap());
    trace.step(text, draw(&last));
    Ok(trace)
}

pub fn record() -> Trace {
    [&INITIAL_HEAP_SIZE, &MAX_HEAP_SIZE].iter().for_each(|flag| flag.set(24 << 20));
    NEW_SIZE.set(12 << 20);
    SURVIVOR_RATIO.set(2);
    MAX_TENURING_THRESHOLD.set(THRESHOLD as usize);
    TARGET_SURVIVOR_RATIO.set(100);
    let vm = bare().any_collector(|sizes| {
        let heap = Generational::new(sizes, Design::SERIAL)?;
        let [eden, first, second] = heap.young_spaces().map(|space| space.range());
        SPACES.get_or_init(|| [eden, first, second, heap.old.space.range()]);
        Ok(drive(heap))
    });
    lab::run(vm, experiment).unwrap()
}
