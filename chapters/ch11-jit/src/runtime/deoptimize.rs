//! Deoptimisation: turning one compiled frame back into the frames that it stands for.
//!
//! This is how tier 4 does everything that it would rather not compile: a wrong guess, a path that
//! has never run, a handler. No native frame is rewritten. We push the interpreter's frames, and
//! either run them and hand the compiled frame their result, or, if it is the first of its run,
//! let it return to a stub that finds them waiting.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;

use ch01_classfile::Kind;
use ch03_runtime::Root;
use ch03_runtime::prelude::*;
use ch04_interpreter::threaded::routine::{self, Routine};
use smallvec::SmallVec;

use super::compiled::{Location, Removed, Site, Tables, part};
use super::frames::{self, NativeFrame};
use super::helpers::object;
use crate::ir::Trap;
use crate::jit::Jit;

/// A value that has been taken out of the compiled frame, and is safe from the collector.
#[derive(Clone, Copy)]
enum Rescued {
    Bits(u64),
    Object(Handle),
    Removed(u16),
}

/// The [helper](super::helpers::Helper) by which compiled code leaves. It takes the number of a
/// site and, after a call, that call's result. It returns what the compiled frame is to return.
pub(crate) unsafe extern "C" fn deoptimize(t: &mut Thread, site: u64, result: u64) -> u64 {
    t.scope(|t| {
        // SAFETY: we have been called through the stub, by the first frame of the top record.
        let found = unsafe {
            frames::walk(&*t.stack.top(), |frame| {
                let site = &frame.compiled.tables.sites[site as usize];
                let is_first = frame.return_address() == Jit::of(t.vm).stubs().end_of_run;
                ControlFlow::Break((
                    frame.compiled.clone(),
                    is_first,
                    rescue(t, &frame, site, result),
                ))
            })
        };
        let (compiled, is_first, mut values) = found.break_value().expect("there is a frame");
        let (tables, site) = (&compiled.tables, &compiled.tables.sites[site as usize]);
        if t.pending().is_some() && !site.is_covered {
            return 0;
        }
        let has_returned = site.trap == Trap::Returned && t.pending().is_none();
        Jit::of(t.vm).left(t, &compiled, site);
        let Some(objects) = make_objects(t, part(&tables.removed, &site.removed), &mut values)
        else {
            return 0;
        };
        if !has_returned || t.pending().is_some() {
            values.result = None;
        }
        let slots = values.slots.iter().chain(&values.result);
        let fill = |t: &Thread, first: *mut u64| {
            // SAFETY: the run was started with room for any site's frames.
            unsafe { push_frames(t, tables, site, first, has_returned && t.pending().is_none()) };
            // SAFETY: each slot is in one of those frames.
            slots
                .for_each(|&(slot, it)| unsafe { *first.add(slot.into()) = bits(t, it, &objects) });
        };
        // SAFETY: the frames are complete before any safepoint, and nothing uses a run's record
        // once its first frame has left.
        unsafe {
            let run = t.stack.top();
            let first = (*run).slots;
            if !is_first {
                return routine::run_frames(t, |t| Some(fill(t, first)));
            }
            t.stack.set_top(run.add(1));
            fill(t, first);
            0
        }
    })
}

struct Values {
    slots: SmallVec<[(u16, Rescued); 16]>,
    /// The slot for the result of the call that has just ended, and that result.
    result: Option<(u16, Rescued)>,
    /// The fields of all the removed objects.
    fields: Vec<Rescued>,
}

/// Reads all that a site needs. After this, nothing in the compiled frame matters.
///
/// # Safety
/// The frame must have just left by this site.
unsafe fn rescue(t: &Thread, frame: &NativeFrame<'_>, site: &Site, result: u64) -> Values {
    let tables = &frame.compiled.tables;
    let constant = |index: u16| tables.constants[usize::from(index)];
    // SAFETY: the site says what is where.
    let read = |location| unsafe {
        match location {
            Location::Number(index) => Rescued::Bits(constant(index)),
            Location::Root(index) => Rescued::Object(
                Root::from_bits(constant(index) as u32).map_or(Handle::NULL, Into::into),
            ),
            Location::Word(index) => Rescued::Bits(*frame.word(index)),
            Location::Address(index) => Rescued::Object(object(t, *frame.word(index)).into()),
            Location::Removed(index) => Rescued::Removed(index),
        }
    };
    let position = &tables.positions[site.position.index()];
    let has_returned = site.trap == Trap::Returned && t.pending().is_none();
    let result = position.result.filter(|_| has_returned).map(|(slot, kind)| match kind {
        // SAFETY: the call has returned a reference.
        Kind::Reference => {
            (slot, Rescued::Object(unsafe { Ref::from_bits(t, result as u32) }.into()))
        }
        _ => (slot, Rescued::Bits(result)),
    });
    let fields = part(&tables.removed, &site.removed).iter().flat_map(|it| &it.fields);
    Values {
        slots: part(&tables.values, &site.values)
            .iter()
            .map(|&(slot, it)| (slot, read(it)))
            .collect(),
        result,
        fields: fields.map(|field| read(field.2)).collect(),
    }
}

fn bits(t: &Thread, value: Rescued, objects: &[Handle]) -> u64 {
    match value {
        Rescued::Bits(bits) => bits,
        Rescued::Object(handle) => Value::from(handle).to_bits(t),
        Rescued::Removed(index) => Value::from(objects[usize::from(index)]).to_bits(t),
    }
}

/// Allocates, fills and locks the objects that escape analysis removed. If the heap is full, the
/// frames cannot be rebuilt, and `OutOfMemoryError` is thrown from them as a whole.
fn make_objects(t: &mut Thread, removed: &[Removed], values: &mut Values) -> Option<Vec<Handle>> {
    if removed.is_empty() {
        return Some(Vec::new());
    }
    let exception = t.catch();
    let allocate = |it: &Removed| match it.class.component {
        Some(component) => t.new_array(component, it.length).ok(),
        None => t.new_object(it.class).ok(),
    };
    let Some(objects) = removed.iter().map(allocate).collect::<Option<Vec<Handle>>>() else {
        return None;
    };
    let mut fields = values.fields.iter();
    for (it, &handle) in removed.iter().zip(&objects) {
        for (&(offset, ty, _), &value) in it.fields.iter().zip(&mut fields) {
            // SAFETY: the compiled code would have stored this value at this offset.
            unsafe {
                let value = Value::from_bits(t, ty, bits(t, value, &objects));
                t.object(handle).store(offset as usize, ty, value, Relaxed);
            }
        }
        (0..it.locks).for_each(|_| t.vm.locks.enter(t, handle));
    }
    _ = t.get(exception).map(Ref::throw);
    Some(objects)
}

/// Pushes a site's frames, with every slot zero.
///
/// # Safety
/// The stack must have room for them, from `first` up.
unsafe fn push_frames(t: &Thread, tables: &Tables, site: &Site, first: *mut u64, skip_call: bool) {
    let frames: SmallVec<[_; 8]> = tables.frames(site).collect();
    for (depth, frame) in frames.iter().enumerate().rev() {
        let routine = Routine::of(frame.method).expect("only methods that have run are compiled");
        let skipped = if depth == 0 && skip_call { routine::CALL / routine::WORD } else { 0 };
        // SAFETY: the caller's promise. A slot that the site says nothing of is dead, but the
        // interpreter's maps may still take it for a reference.
        unsafe {
            let slots = first.add(frame.base.into());
            slots.write_bytes(0, (*routine.body()).frame_slots as usize);
            routine.push(t, frame.word as usize + skipped as usize, slots);
        }
    }
}
