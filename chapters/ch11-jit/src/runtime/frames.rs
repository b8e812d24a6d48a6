//! Walking a run of compiled frames, for stack traces and for the collector.
//!
//! Invariant: when a thread is at a safepoint, each of its runs has called a stub, which left its
//! frame pointer in the `pc` of the run's record.

use std::ops::ControlFlow;
use std::sync::Arc;

use ch03_runtime::prelude::*;
use ch03_runtime::thread::{Body, FrameKind, Record};
use ch03_runtime::{Frame, Oop, Slot};
use parking_lot::RecursiveRwLock;

use super::compiled::{Compiled, Site, part};

/// All tier 4 code that has not been freed, in the order of its addresses.
pub(crate) static CODE: RecursiveRwLock<Vec<(usize, Arc<Compiled>)>> =
    RecursiveRwLock::new(Vec::new());

/// The body of every run.
pub(super) static RUN: Body = Body { kind: &Run, frame_slots: 0, method: None };

/// One compiled frame.
pub(crate) struct NativeFrame<'c> {
    pub(crate) compiled: &'c Arc<Compiled>,
    /// Where it has stopped. A frame that is being deoptimised is nowhere: it has handed all over.
    site: Option<&'c Site>,
    pointer: *const usize,
}

impl NativeFrame<'_> {
    /// The address of one of its words.
    pub(super) fn word(&self, index: u16) -> *mut u64 {
        let first = self.pointer.wrapping_byte_offset(self.compiled.tables.words_at);
        first.wrapping_add(index.into()).cast_mut().cast()
    }

    /// Where it will return to.
    pub(super) fn return_address(&self) -> usize {
        // SAFETY: a frame pointer points at its caller's, and after that comes this.
        unsafe { *self.pointer.add(1) }
    }
}

/// Visits the frames of a record, innermost first, if it is a run's.
///
/// # Safety
/// The record must be on a stack that is at a safepoint.
pub(crate) unsafe fn walk<B>(
    record: &Record,
    mut visit: impl FnMut(NativeFrame<'_>) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let code = CODE.read();
    let mut callee = record.pc.cast::<usize>();
    while std::ptr::eq(record.body, &RUN) {
        // SAFETY: by the invariant at first, and then because compiled code keeps the chain.
        let (pointer, address) = unsafe { (*callee as *const usize, *callee.add(1)) };
        // The stub that started the run lies below all compiled code.
        let Some((_, compiled)) = code[..code.partition_point(|it| it.0 < address)].last() else {
            break;
        };
        visit(NativeFrame { compiled, site: compiled.site_at(address), pointer })?;
        callee = pointer;
    }
    ControlFlow::Continue(())
}

/// Like [`walk`], for a visitor that never stops early.
///
/// # Safety
/// As for [`walk`].
pub(crate) unsafe fn for_each(record: &Record, mut visit: impl FnMut(NativeFrame<'_>)) {
    let each = |frame: NativeFrame<'_>| {
        visit(frame);
        ControlFlow::<()>::Continue(())
    };
    // SAFETY: the caller's promise.
    _ = unsafe { walk(record, each) };
}

struct Run;

impl FrameKind for Run {
    unsafe fn frames(
        &self,
        record: &Record,
        visit: &mut dyn FnMut(Frame) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let unfold = |frame: NativeFrame<'_>| {
            let mut inlined = frame.site.iter().flat_map(|site| frame.compiled.tables.frames(site));
            inlined.try_for_each(|it| visit(Frame { method: it.method, bci: it.bci }))
        };
        // SAFETY: the caller's promise.
        unsafe { walk(record, unfold) }
    }

    // ANCHOR: roots
    unsafe fn roots(&self, record: &Record, _: *mut u64, visit: &mut dyn FnMut(&Slot)) {
        let scan = |frame: NativeFrame<'_>| {
            let references = &frame.compiled.tables.references;
            for &index in frame.site.iter().flat_map(|site| part(references, &site.references)) {
                // Compiled code keeps whole addresses, and collectors know only the short form.
                let (word, slot) = (frame.word(index), Slot::default());
                // SAFETY: the site says that this word holds an object's address, or zero.
                unsafe {
                    slot.store(Oop::at(*word as usize));
                    visit(&slot);
                    *word = slot.load().map_or(0, |oop| oop.address() as u64);
                }
            }
        };
        // SAFETY: the caller's promise.
        unsafe { for_each(record, scan) }
    }
    // ANCHOR_END: roots

    unsafe fn loaders(&self, record: &Record, visit: &mut dyn FnMut(LoaderRef)) {
        // SAFETY: the caller's promise.
        unsafe {
            for_each(record, |it| it.compiled.needs.loaders.iter().copied().for_each(&mut *visit))
        }
    }
}
