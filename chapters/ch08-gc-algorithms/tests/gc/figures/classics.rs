//! One heap under mark-sweep, copying and mark-compact.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use book_trace::{Trace, Value, json};
use ch03_runtime::event::Event;
use ch03_runtime::flag::{INITIAL_HEAP_SIZE, MAX_HEAP_SIZE};
use ch03_runtime::heap::{self, Usage};
use ch03_runtime::lab;
use ch03_runtime::prelude::*;
use ch08_gc_algorithms::bitmap::Bitmap;
use ch08_gc_algorithms::gang::{Gang, NEVER, Shelves};
use ch08_gc_algorithms::mark::Marker;
use ch08_gc_algorithms::plan::{Occasion, Plan};
use ch08_gc_algorithms::space::{self, Space};
use ch08_gc_algorithms::{SoftPolicy, USE_MARK_COMPACT_GC, USE_MARK_SWEEP_GC, drive};
use parking_lot::Mutex;

use super::cheney::Cheney;
use super::picture::{CELL, CELLS, Deed, Object, Spy, build, cells, make, plain};
use super::{bare, list};
use crate::collect;

const HEAP: usize = CELLS * CELL;
/// The cells of the object that each collector is asked for at the end.
const LARGE: usize = 5;

/// For a collector's pause to photograph: the objects, and then the pictures.
static SUBJECTS: Mutex<Vec<Object>> = Mutex::new(Vec::new());
static PICTURES: Mutex<Vec<(String, Value)>> = Mutex::new(Vec::new());

/// Builds the heap, takes its first picture, and lets `rest` tell what becomes of it.
fn record(
    vm: VmBuilder,
    (spaces, opening): (&'static [&str], &'static str),
    rest: fn(&mut Thread, Handle, &[Object], &mut Trace) -> Result<()>,
) -> Trace {
    [&INITIAL_HEAP_SIZE, &MAX_HEAP_SIZE].iter().for_each(|flag| flag.set(HEAP));
    let experiment = move |t: &mut Thread| {
        let (root, objects) = build(t)?;
        SUBJECTS.lock().clone_from(&objects);
        let mut trace = Trace::new(json!({ "cells": CELLS, "spaces": spaces }));
        trace.step(opening, plain(objects[0], &objects, "white"));
        rest(t, root, &objects, &mut trace).map(|()| trace)
    };
    lab::run(vm, experiment).unwrap()
}

/// Watches the collectors' marker, and returns its deeds, the last picture and the white names.
/// Marking changes nothing in the heap, so the collection that follows will do just the same.
fn mark(t: &mut Thread, objects: &[Object]) -> (Vec<(Deed, Value)>, Value, Vec<char>) {
    let marks = Bitmap::new(heap::RANGE.start + HEAP).unwrap();
    let grey = Shelves::new(&Gang::new(1));
    t.stop_the_world(|world| {
        let mut spy =
            Spy::new(Marker::new(&marks, grey.worker(0, NEVER), |_| true, false), objects);
        crate::trace::Trace::new(world.current(), SoftPolicy::ClearAll, false).run(world, &mut spy);
        (std::mem::take(&mut spy.seen), spy.picture(), spy.white())
    })
}

/// Asks for an object, and draws the heap with it.
fn ask(t: &mut Thread, root: Handle, size: usize) -> Result<(Object, Value)> {
    let new = make(t, 'G', size).map(|it| Object::of(t, it))?;
    let root = Object::of(t, root);
    let mut state = plain(root, &root.family(), "live");
    state["objects"].as_array_mut().unwrap().push(new.draw("new"));
    Ok((new, state))
}

fn ask_for_the_large_one(t: &mut Thread, root: Handle, trace: &mut Trace) -> Result<()> {
    let (new, state) = ask(t, root, LARGE)?;
    let text = format!(
        "The program asks for {LARGE} cells, which mark-sweep had to refuse. They begin where the \
         living objects end, at {}, and taking them is one addition.",
        new.cell()
    );
    trace.step(text, state);
    Ok(())
}

fn free_cells(t: &Thread) -> usize {
    CELLS - cells(t.vm.collector.usage().used)
}

pub fn sweep() -> Trace {
    USE_MARK_SWEEP_GC.set(true);
    let opening = "Six objects all but fill the heap. Each slot holds the address of another object, \
                   and the program has one root. Nothing is marked, so all are white.";
    record(bare(), (&["heap"], opening), |t, root, objects, trace| {
        let (deeds, marked, white) = mark(t, objects);
        deeds.into_iter().for_each(|(deed, state)| trace.step(tell_marking(deed), state));
        let text = format!(
            "Nothing is grey, so the marking is over. {} refer to each other, but no slot that we \
             followed led to them. They are still white, and so they are garbage.",
            list(white)
        );
        trace.step(text, marked);

        collect(t);
        let living = Object::of(t, root).family();
        assert!(living.iter().all(|it| objects.contains(it)), "something has moved");
        let (mut swept, free) = (plain(objects[0], &living, "live"), free_cells(t));
        swept["holes"] = true.into();
        let text = format!(
            "The sweep goes from one mark to the next, and whatever lies between is a hole. \
             {free} cells are free. Nothing has moved, and no slot has changed."
        );
        trace.step(text, swept.clone());

        assert!(LARGE < free && ask(t, root, LARGE).is_err());
        assert!(t.describe(t.catch()).contains("OutOfMemoryError"));
        swept["refused"] = LARGE.into();
        let text = format!(
            "The program asks for {LARGE} cells. There are {free} free, but not side by side, and \
             the answer is `OutOfMemoryError`."
        );
        trace.step(text, swept);

        let (new, mut state) = ask(t, root, 2)?;
        let previous = objects.iter().find(|it| it.cell() == new.cell()).unwrap().name;
        state["holes"] = true.into();
        let text = format!(
            "A request for {} cells does fit, where `{previous}` was. It leaves a smaller hole, \
             which fewer objects will be able to use.",
            new.size
        );
        trace.step(text, state);
        Ok(())
    })
}

fn tell_marking(deed: Deed) -> String {
    match deed {
        Deed::Followed { from: None, to, .. } => format!(
            "The root leads to `{}`. We set its mark and push it on the stack: it is grey.",
            to.name
        ),
        Deed::Followed { from: Some(from), to, was_white: true } => format!(
            "`{from}` is off the stack, and so black. We follow its slot to `{}`, which had no mark, \
             and now turns grey.",
            to.name
        ),
        Deed::Followed { from: Some(from), to, .. } => format!(
            "`{from}` leads back to `{}`, which has its mark already. We do nothing, and that is \
             why a ring can't send us round for ever.",
            to.name
        ),
        Deed::ScannedLeaf(name) => {
            format!("`{name}` comes off the stack. It refers to nothing, and turns black at once.")
        }
    }
}

/// `SemiSpace` with a spy on its tracer, which the real one makes where no test can reach it.
struct Copying {
    spaces: [Space; 2],
    turn: AtomicUsize,
}

impl Copying {
    fn space(&self) -> &Space {
        &self.spaces[self.turn.load(Relaxed) % 2]
    }
}

// SAFETY: a space hands out each byte once, and is emptied only when the living have left it.
unsafe impl Plan for Copying {
    fn name(&self) -> &'static str {
        "SemiSpace"
    }

    fn allocate(&self, least: usize, wanted: usize) -> Option<Range<usize>> {
        self.space().allocate(least, wanted)
    }

    fn collect_all(&self, occasion: &Occasion<'_>) {
        let from = self.space();
        self.turn.fetch_add(1, Relaxed);
        let to = self.space();
        // SAFETY: as in `SemiSpace::flip`.
        occasion.pause(self, "Full", |_| unsafe {
            let mut spy = Spy::new(Cheney::new(from.used(), to.used().start), &SUBJECTS.lock());
            occasion.whole_trace().run(occasion.world, &mut spy);
            let mut pictures = PICTURES.lock();
            pictures.extend(spy.seen.drain(..).map(|(deed, state)| (tell_copying(deed), state)));
            let text = format!(
                "`scan` has caught up with `top`, so nothing is grey. No copy refers to the \
                 from-space, and {} have not so much as been read.",
                list(spy.white())
            );
            pictures.push((text, spy.picture()));
            to.reset(spy.tracer.top(), HEAP);
            from.clear(HEAP);
        });
    }

    fn usage(&self) -> Usage {
        Usage { used: self.space().used().len(), committed: HEAP, max: HEAP }
    }

    fn occupied(&self) -> Vec<Range<usize>> {
        vec![self.space().used()]
    }
}

pub fn copy() -> Trace {
    let vm = bare().any_collector(|_| {
        let spaces = space::reserve([HEAP; 2])?;
        // SAFETY: there are no objects yet.
        unsafe { spaces[0].clear(HEAP) };
        Ok(drive(Copying { spaces, turn: 0.into() }))
    });
    let opening = "The same six objects, and below them a second space, which is empty.";
    record(vm, (&["from-space", "to-space"], opening), |t, root, _, trace| {
        collect(t);
        PICTURES.lock().drain(..).for_each(|(text, state)| trace.step(text, state));
        let first = Object::of(t, root);
        let text = format!(
            "The whole from-space is free at a stroke. The living lie end to end in the order in \
             which they were found, with {} cells in one piece above them.",
            free_cells(t)
        );
        trace.step(text, plain(first, &first.family(), "live"));
        ask_for_the_large_one(t, root, trace)
    })
}

fn tell_copying(deed: Deed) -> String {
    match deed {
        Deed::Followed { from: None, to, .. } => format!(
            "The root leads to `{}`. We copy it to {}, leave that address in the original, and mend \
             the root. The copy is grey: its slots still lead to the from-space.",
            to.name,
            to.cell()
        ),
        Deed::Followed { from: Some(from), to, was_white: true } => format!(
            "We scan the copy of `{from}`. This slot led to `{}`, which we copy to `top`, at {}. \
             The slot gets the new address.",
            to.name,
            to.cell()
        ),
        Deed::Followed { from: Some(from), to, .. } => format!(
            "`{from}` led to the old `{}`, where we find a forwarding address. So we copy nothing, \
             and write {} in the slot. The ring is whole again.",
            to.name,
            to.cell()
        ),
        Deed::ScannedLeaf(name) => {
            format!("`{name}` refers to nothing. `scan` steps over it, and gains on `top`.")
        }
    }
}

/// Takes a picture between the third phase and the fourth.
fn photograph_the_adjusted(event: &dyn Event) {
    if event.to_string().contains("Phase 3") {
        let objects = SUBJECTS.lock().iter().map(|it| it.draw("black")).collect();
        PICTURES.lock().push((String::new(), objects));
    }
}

pub fn compact() -> Trace {
    USE_MARK_COMPACT_GC.set(true);
    let opening = "The same six objects once more, and this time no second space.";
    record(bare().sink(photograph_the_adjusted), (&["heap"], opening), |t, root, objects, trace| {
        let (_, mut state, white) = mark(t, objects);
        let text = format!(
            "Phase 1 marks, just as mark-sweep did. {} stay white.",
            list(white.iter().copied())
        );
        trace.step(text, state.clone());

        collect(t);
        let first = Object::of(t, root);
        let living = first.family();
        let moved = |object: &Object| living.iter().find(|it| it.name == object.name);
        let plan =
            Vec::from_iter(objects.iter().enumerate().filter_map(|(index, object)| {
                moved(object).map(|it| (index, object.name, it.cell()))
            }));
        plan.iter().for_each(|&(index, _, to)| state["objects"][index]["to"] = to.into());
        let places = Vec::from_iter(plan.iter().map(|(_, name, to)| format!("`{name}` at {to}")));
        let text = format!(
            "Phase 2 plans. An object will begin where the living objects below it end: {}. \
             Nothing in the heap has changed yet.",
            places.join(", ")
        );
        trace.step(text, state.clone());

        let (_, adjusted) = PICTURES.lock().remove(0);
        for &(index, ..) in &plan {
            state["objects"][index]["slots"] = adjusted[index]["slots"].clone();
        }
        let text = "Phase 3 writes the planned addresses into the slots of the living. Unless its \
                    target is staying put, each now points at garbage or into a stranger.";
        trace.step(text, state);

        let text = format!(
            "Phase 4 slides each object down to its place, lowest first, and every slot is right \
             again. The order is as it was, and the {} free cells are in one piece.",
            free_cells(t)
        );
        trace.step(text, plain(first, &living, "live"));
        ask_for_the_large_one(t, root, trace)
    })
}
