//! Deoptimisation: turning one compiled frame back into the frames that it stands for.
//!
//! This is how tier 4 does everything that it would rather not compile: a wrong guess, a path that
//! has never run, a check that fails. No native frame is rewritten. We push the interpreter's frames, and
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
    // SAFETY: we have been called through the stub, by the first frame of the top record.
    t.scope(|t| unsafe { leave(t, site as usize, result) }).unwrap_or(0)
}

/// # Safety
/// The innermost frame must be a compiled one that has just left by this site.
unsafe fn leave(t: &mut Thread, site: usize, result: u64) -> Option<u64> {
    let (jit, run) = (Jit::of(t.vm), t.stack.top());
    let take = |frame: NativeFrame<'_>| {
        let is_first = frame.return_address() == jit.stubs().end_of_run;
        // SAFETY: the caller's promise.
        let values = unsafe { rescue(t, &frame, &frame.compiled.tables.sites[site], result) };
        ControlFlow::Break((frame.compiled.clone(), is_first, values))
    };
    // SAFETY: the caller's promise.
    let (compiled, is_first, values) = unsafe { frames::walk(&*run, take) }.break_value()?;
    let (tables, site) = (&compiled.tables, &compiled.tables.sites[site]);
    (t.pending().is_none() || site.is_covered).then_some(())?;
    jit.left(t, &compiled, site);
    let objects = make_objects(t, part(&tables.removed, &site.removed), &values)?;

    // SAFETY: the run was started with room for any site's frames, and each slot is in one of them.
    let rebuild = |t: &Thread| unsafe {
        let (first, has_returned) = ((*run).slots, has_returned(t, site));
        push_frames(t, tables, site, first, has_returned);
        for &(slot, value) in
            values.slots.iter().chain(values.result.iter().filter(|_| has_returned))
        {
            *first.add(slot.into()) = bits(t, value, &objects);
        }
        Some(())
    };
    if !is_first {
        // SAFETY: the frames are complete before any safepoint.
        return Some(unsafe { routine::run_frames(t, rebuild) });
    }
    // SAFETY: nothing needs a run's record once its first frame has left.
    unsafe { t.stack.set_top(run.add(1)) };
    rebuild(t).map(|()| 0)
}

/// Whether the innermost frame's step is a call that has returned, and is not to be done again.
fn has_returned(t: &Thread, site: &Site) -> bool {
    site.trap == Trap::Returned && t.pending().is_none()
}

struct Values {
    slots: Vec<(u16, Rescued)>,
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
    let result = position.result.filter(|_| has_returned(t, site)).map(|(slot, kind)| {
        // SAFETY: if it is of this kind, the call has just returned it.
        let object = || unsafe { Ref::from_bits(t, result as u32) }.into();
        (
            slot,
            if kind == Kind::Reference { Rescued::Object(object()) } else { Rescued::Bits(result) },
        )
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
/// frames get `OutOfMemoryError` and a null. No handler could unlock a null, so if the object was
/// locked they are not rebuilt at all.
fn make_objects(t: &mut Thread, removed: &[Removed], values: &Values) -> Option<Vec<Handle>> {
    let (mut exception, mut objects) = (t.catch(), Vec::new());
    for it in removed {
        let made = match it.class.component {
            Some(component) => t.new_array(component, it.length),
            None => t.new_object(it.class),
        };
        (made.is_ok() || it.locks == 0).then_some(())?;
        exception = t.catch().non_null().unwrap_or(exception);
        objects.push(made.unwrap_or(Handle::NULL));
    }
    let mut fields = values.fields.iter();
    for (it, &handle) in removed.iter().zip(&objects) {
        for (&(offset, ty, _), &value) in it.fields.iter().zip(&mut fields) {
            // SAFETY: the compiled code would have stored this value at this offset.
            unsafe {
                let value = Value::from_bits(t, ty, bits(t, value, &objects));
                t.get(handle).inspect(|it| it.store(offset as usize, ty, value, Relaxed));
            }
        }
        (0..it.locks).for_each(|_| t.vm.locks.enter(t, handle));
    }
    _ = t.get(exception).map(Ref::throw);
    Some(objects)
}

// ANCHOR: push
/// Pushes a site's frames, with every slot zero.
///
/// # Safety
/// The stack must have room for them, from `first` up.
unsafe fn push_frames(t: &Thread, tables: &Tables, site: &Site, first: *mut u64, skip_call: bool) {
    let frames: SmallVec<_, 8> = tables.frames(site).collect();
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
// ANCHOR_END: push
