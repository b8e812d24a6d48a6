//! The race of `examples/lost.rs`, statement by statement, under CMS and G1.
//!
//! A collector keeps its marks to itself, so we find an object's colour by experiment. We run the
//! race as far as some step, cut every path to the three objects behind the collector's back, hide
//! a white object in each, and let the cycle end. An object that survives had been marked. If what
//! we hid in it survives too, it had yet to be scanned.

use std::thread;

use book_trace::{Trace, Value, json};
use ch03_runtime::flag::{Flag, INITIAL_HEAP_SIZE, MAX_HEAP_SIZE};
use ch03_runtime::heap::ARRAY_HEADER_SIZE;
use ch03_runtime::prelude::*;
use ch03_runtime::{HandleKind, Oop, Slot};
use ch09_collectors::{USE_CONC_MARK_SWEEP_GC, USE_G1_GC, lab};
use jdk_samples::isolated_output;

const NAMES: [&str; 3] = ["A", "B", "C"];

#[derive(Clone, Copy, PartialEq)]
enum Act {
    Nothing,
    StartCycle,
    Load,
    Delete,
    Mark,
    Insert,
    Forget,
    FinishCycle,
}

/// Each act, whose it is and how the figure lists it, the colours of A, B and C that it leaves with
/// no barrier, under CMS and under G1, and what there is to say about that.
#[rustfmt::skip]
const SCRIPT: [(Act, [&str; 2], [&str; 3], &str); 8] = [
    (Act::Nothing, ["", ""], ["www", "www", "www"],
     "The same heap three times. The roots `a` and `b` lead to A and B, and only B leads to C. The \
      program is about to move C from B to A, while the collector marks."),
    (Act::StartCycle, ["collector", "start the cycle"], ["ggw", "ggw", "ggw"],
     "A short pause turns grey what the roots refer to. From here on, the program runs too."),
    (Act::Load, ["program", "c = b.next"], ["ggw", "ggw", "ggw"],
     "The program reads the reference into a local. No barrier hears of a load."),
    (Act::Delete, ["program", "b.next = null"], ["ggw", "ggw", "ggg"],
     "The deletion: the marker's only path to C is cut. G1's barrier looks at the reference that is \
      about to be overwritten, and turns C grey."),
    (Act::Mark, ["collector", "scan what is grey"], ["bbw", "bgw", "bbb"],
     "The marker scans A and B and finds nothing in either. Only G1 has C. (CMS will come back to B, \
      whose card the store dirtied, but it is too late for that to help.)"),
    (Act::Insert, ["program", "a.next = c"], ["bbw", "ggw", "bbb"],
     "The insertion. With no barrier, a black object now refers to a white one. CMS's barrier \
      dirties A's card, so A will be scanned again: it is as good as grey."),
    (Act::Forget, ["program", "c = null"], ["bbw", "ggw", "bbb"],
     "The local goes, so a last look at the roots won't find C either. It has been reachable at \
      every moment, and still is."),
    (Act::FinishCycle, ["collector", "remark, and free the white"], ["bbf", "bbb", "bbb"],
     "With no barrier, C is freed while `a.next` still points at it. CMS's remark found it through \
      the dirty card, and G1 has had it since the deletion."),
];

/// An element of one of the race's arrays, to be used with no barrier.
fn slot(array: Oop, index: usize) -> &'static Slot {
    // SAFETY: the arrays are long enough, and old, so they stay where they are for the whole race.
    unsafe { &*std::ptr::from_ref(array.part::<Slot>(ARRAY_HEADER_SIZE + 4 * index)) }
}

fn poke(array: Oop, index: usize, value: Option<Oop>) {
    // SAFETY: `race` clears the slots of the survivors before any lost object can be followed.
    unsafe { slot(array, index).store(value) };
}

/// Runs the script as far as `last`, and says how things stood there.
fn race(t: &mut Thread, has_barrier: bool, last: usize) -> Result<Value> {
    // A, B, C, and one to hide in each. Each is larger than a card.
    let made = (0..6).map(|_| lab::objects(t, 200)).collect::<Result<Vec<_>>>()?;
    t.object(made[1]).set_element(0, made[2]);
    lab::collect_all(t);
    let oops = Vec::from_iter(made.iter().map(|&it| t.object(it).oop()));
    let weak = Vec::from_iter(made.iter().map(|&it| t.duplicate(it, HandleKind::Weak)));
    made[2..].iter().for_each(|&it| t.delete(it));

    let (a, b, mut c) = (made[0], made[1], None);
    let store = |t: &Thread, array, value| match has_barrier {
        true => t.object(array).set_element(0, value),
        false => poke(t.object(array).oop(), 0, t.get(value).map(Ref::oop)),
    };
    for (act, ..) in &SCRIPT[..=last] {
        match act {
            Act::Nothing => (),
            Act::StartCycle => lab::start_cycle(t),
            Act::Load => c = Some(lab::aaload(t.object(b), 0)),
            Act::Delete => store(t, b, Handle::NULL),
            Act::Mark => lab::mark(t),
            Act::Insert => store(t, a, c.unwrap()),
            Act::Forget => t.delete(c.take().unwrap()),
            Act::FinishCycle => lab::finish_cycle(t),
        }
    }
    let next = [0, 1].map(|index| slot(oops[index], 0).load() == Some(oops[2]));

    let act = SCRIPT[last].0;
    [a, b].into_iter().chain(c).for_each(|root| t.delete(root));
    if act != Act::FinishCycle {
        for index in 0..NAMES.len() {
            poke(oops[index], 0, None);
            poke(oops[index], 1, Some(oops[NAMES.len() + index]));
        }
        if act == Act::Nothing {
            lab::start_cycle(t);
        }
        lab::finish_cycle(t);
    }
    let survives = |index: usize| t.get(weak[index]).is_some();
    let colour = |index| match (survives(index), survives(NAMES.len() + index)) {
        (false, _) if act == Act::FinishCycle => 'f',
        (false, _) => 'w',
        (true, true) => 'g',
        (true, false) => 'b',
    };
    let colours = String::from_iter((0..NAMES.len()).map(colour));
    for index in (0..NAMES.len()).filter(|&index| survives(index)) {
        (0..2).for_each(|element| poke(oops[index], element, None));
    }
    Ok(json!({ "colours": colours, "next": next, "local": c.is_some() }))
}

/// How things stand after each step, without the collector's barrier and with it.
fn observe(collector: &Flag<bool>) -> [Vec<Value>; 2] {
    let output = isolated_output(|| {
        [&INITIAL_HEAP_SIZE, &MAX_HEAP_SIZE].iter().for_each(|flag| flag.set(32 << 20));
        let both = |t: &mut Thread| {
            let mut run = |has_barrier| -> Result<Value> {
                (0..SCRIPT.len()).map(|last| t.scope(|t| race(t, has_barrier, last))).collect()
            };
            Ok(json!([run(false)?, run(true)?]))
        };
        print!("{}", ch03_runtime::lab::run(lab::bare(collector), both).unwrap());
    });
    serde_json::from_str(&output.success()).unwrap()
}

fn check(run: &[Value], column: usize) {
    let colours = Vec::from_iter(run.iter().map(|state| state["colours"].as_str().unwrap()));
    assert_eq!(colours, SCRIPT.map(|(_, _, colours, _)| colours[column]));
}

#[test]
fn cms_notices_the_insertion() {
    let [without, with] = observe(&USE_CONC_MARK_SWEEP_GC);
    check(&without, 0);
    check(&with, 1);
}

#[test]
fn g1_notices_the_deletion() {
    let [without, with] = observe(&USE_G1_GC);
    check(&without, 0);
    check(&with, 2);
}

/// A process has one collector, and a test one process. So we borrow those of the two tests above:
/// `isolated_output` runs the test after which its thread is named.
fn observe_as(test: &str, collector: &'static Flag<bool>) -> [Vec<Value>; 2] {
    let thread = thread::Builder::new().name(format!("figures::lost::{test}"));
    thread.spawn(|| observe(collector)).unwrap().join().unwrap()
}

pub fn record() -> Trace {
    let [bare, cms] = observe_as("cms_notices_the_insertion", &USE_CONC_MARK_SWEEP_GC);
    let [_, g1] = observe_as("g1_notices_the_deletion", &USE_G1_GC);
    let runs = ["No barrier", "CMS: incremental update", "G1: snapshot"];
    let lines = Vec::from_iter(SCRIPT[1..].iter().map(|(_, line, ..)| line));
    let mut trace = Trace::new(json!({ "runs": runs, "lines": lines }));
    for (index, (.., text)) in SCRIPT.into_iter().enumerate() {
        trace.step(text, json!([bare[index], cms[index], g1[index]]));
    }
    trace
}
