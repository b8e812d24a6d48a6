//! The Java stack, and the one way to walk it.
//!
//! A frame has two parts. Its *slots* (locals, then operands) grow up from the bottom of the
//! stack's memory, and its [`Record`] grows down from the top. The stack is full when they meet.
//!
//! ```text
//! | main's slots | fib's slots | fib's slots -->       <-- | fib | fib | main | base |
//! ```
//!
//! Invariant: at a safepoint, `top` is the running frame's record, and every record's `pc` is up
//! to date.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::{fmt, io, ptr};

use memmap2::{MmapMut, MmapOptions};

use crate::{LoaderRef, MethodRef, Slot, Thread};

// ANCHOR: record
/// What the VM knows of a frame, apart from its slots.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Record {
    /// The code that it is running.
    pub body: *const Body,
    /// Its first slot.
    pub slots: *mut u64,
    /// How far it has got. Only the body's [`FrameKind`] knows what this points at.
    pub pc: *const (),
}
// ANCHOR_END: record

/// The start of every runnable form of a method: interpreted, native or compiled.
#[repr(C)]
pub struct Body {
    /// How to read this body's frames.
    pub kind: &'static dyn FrameKind,
    /// The number of slots in each.
    pub frame_slots: u32,
    /// The method, unless the frame only marks a call from Rust.
    pub method: Option<MethodRef>,
}

impl Body {
    /// The body of a frame that holds nothing, and that stack traces leave out.
    pub const BOUNDARY: Body = Body { kind: &Opaque, frame_slots: 0, method: None };

    /// The body of a native method. Its arguments are in handles, so its frames have no roots.
    pub fn native(method: MethodRef, frame_slots: u32) -> Body {
        Body { kind: &Opaque, frame_slots, method: Some(method) }
    }
}

// ANCHOR: kind
/// Reads the frames of one kind of [`Body`], for stack traces and for the collector.
pub trait FrameKind: Sync {
    /// Visits the Java frames that a record stands for, innermost first. A compiler that inlines
    /// puts several in one.
    ///
    /// # Safety
    /// The record must be on a stack that is at a safepoint, and its body of this kind.
    unsafe fn frames(&self, record: &Record, visit: Visit<'_>) -> ControlFlow<()>;

    /// Visits the references in a frame. The slots from `limit` up belong to its callee.
    ///
    /// # Safety
    /// As for [`FrameKind::frames`].
    unsafe fn roots(&self, record: &Record, limit: *mut u64, visit: &mut dyn FnMut(&Slot));

    /// Visits the loaders that must not be unloaded while the record is on the stack.
    ///
    /// # Safety
    /// As for [`FrameKind::frames`].
    unsafe fn loaders(&self, record: &Record, visit: &mut dyn FnMut(LoaderRef)) {
        let mut each = |frame: Frame| {
            visit(frame.method.class.loader);
            ControlFlow::Continue(())
        };
        // SAFETY: the caller's promise.
        _ = unsafe { self.frames(record, &mut each) };
    }
}
// ANCHOR_END: kind

type Visit<'a> = &'a mut dyn FnMut(Frame) -> ControlFlow<()>;

struct Opaque;

impl FrameKind for Opaque {
    unsafe fn frames(&self, record: &Record, visit: Visit<'_>) -> ControlFlow<()> {
        // SAFETY: a record on a stack points at a body.
        let method = unsafe { (*record.body).method };
        method.map_or(ControlFlow::Continue(()), |method| visit(Frame { method, bci: 0 }))
    }

    unsafe fn roots(&self, _: &Record, _: *mut u64, _: &mut dyn FnMut(&Slot)) {}
}

/// A frame as a Java programmer sees it. It displays as in a stack trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The method that is running.
    pub method: MethodRef,
    /// The *bytecode index*: the offset of the instruction that it is at. Zero if it is native.
    pub bci: u16,
}

impl Frame {
    /// The line in the source, if the class file says.
    pub fn line(self) -> Option<u16> {
        self.method.code()?.line_at(&self.method.class.file()?.pool, self.bci.into())
    }
}

impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let class = self.method.class;
        write!(f, "{class}.{}(", self.method.name())?;
        match (class.source_file(), self.line()) {
            _ if self.method.is_native() => f.write_str("Native Method)"),
            (Some(file), Some(line)) => write!(f, "{file}:{line})"),
            (file, _) => write!(f, "{})", file.unwrap_or("Unknown Source")),
        }
    }
}

/// One thread's frames.
pub struct JavaStack {
    pub(super) top: Cell<*mut Record>,
    base: *mut Record,
    _memory: MmapMut,
}

// SAFETY: the pointers lead into the stack's own memory, which goes wherever the stack does.
unsafe impl Send for JavaStack {}

static BASE: Body = Body::BOUNDARY;

impl JavaStack {
    /// Makes a stack. A slot takes eight bytes even for an `int`, so we double `-Xss`.
    pub(super) fn new(size: usize) -> io::Result<JavaStack> {
        let size = (size.min(1 << 60) * 2).next_multiple_of(4096);
        let mut memory = MmapOptions::new().len(size).no_reserve_swap().map_anon()?;
        let range = memory.as_mut_ptr_range();
        // SAFETY: the memory is page-aligned, and larger than one record.
        let base = unsafe {
            let base = range.end.cast::<Record>().sub(1);
            base.write(Record { body: &BASE, slots: range.start.cast(), pc: ptr::null() });
            base
        };
        Ok(JavaStack { top: Cell::new(base), base, _memory: memory })
    }

    /// The record of the running frame.
    #[inline(always)]
    pub fn top(&self) -> *mut Record {
        self.top.get()
    }

    /// Says which frame is running.
    ///
    /// # Safety
    /// `record` and all those above it in memory must be complete records of this stack.
    #[inline(always)]
    pub unsafe fn set_top(&self, record: *mut Record) {
        self.top.set(record);
    }

    /// Pushes a frame whose slots follow the running frame's, unless the stack is full.
    ///
    /// # Safety
    /// `body` must outlive the frame, which must make sense to its kind by the next safepoint.
    #[inline]
    // ANCHOR: push
    pub unsafe fn push(&self, body: *const Body, pc: *const ()) -> Option<*mut Record> {
        // SAFETY: `top` is a record, and the new one is written only if there is room for it.
        unsafe {
            let caller = self.top();
            let slots = (*caller).slots.add((*(*caller).body).frame_slots as usize);
            let record = caller.wrapping_sub(1);
            if slots.wrapping_add((*body).frame_slots as usize) > record.cast() {
                return None;
            }
            record.write(Record { body, slots, pc });
            self.top.set(record);
            Some(record)
        }
    }
    // ANCHOR_END: push

    /// The records, innermost first, each with its kind.
    pub fn records(&self) -> impl Iterator<Item = (&Record, &dyn FrameKind)> {
        // SAFETY: by the invariant these are all complete, and each points at a body.
        unsafe {
            let count = self.base.offset_from(self.top()) as usize;
            let records = std::slice::from_raw_parts(self.top(), count);
            records.iter().map(|record| (record, (*record.body).kind))
        }
    }

    pub(super) fn roots(&self, mut visit: impl FnMut(&Record, &Slot)) {
        let mut limit = self.top().cast();
        for (record, kind) in self.records() {
            // SAFETY: the world is stopped, and the kind is the record's own.
            unsafe { kind.roots(record, limit, &mut |slot| visit(record, slot)) };
            limit = record.slots;
        }
    }
}

impl Thread {
    /// Visits this thread's frames, innermost first, until `visit` has found what it wants.
    pub fn walk<B>(&self, mut visit: impl FnMut(Frame) -> ControlFlow<B>) -> Option<B> {
        let mut found = None;
        let mut visit = |frame| visit(frame).map_break(|value| found = Some(value));
        // SAFETY: code that can call this has left its frames in order, as for a safepoint.
        _ = self.stack.records().try_for_each(|(it, kind)| unsafe { kind.frames(it, &mut visit) });
        found
    }

    /// Visits the loaders whose code this thread is running.
    pub fn running_loaders(&self, mut visit: impl FnMut(LoaderRef)) {
        // SAFETY: as for `walk`.
        self.stack.records().for_each(|(it, kind)| unsafe { kind.loaders(it, &mut visit) });
    }

    /// All this thread's frames, innermost first.
    pub fn frames(&self) -> Vec<Frame> {
        let mut frames = Vec::new();
        self.walk(|frame| {
            frames.push(frame);
            ControlFlow::<()>::Continue(())
        });
        frames
    }

    /// The same, for another thread. Frames point into Metaspace, so `t` is given handles that keep
    /// their classes loaded after this thread has moved on.
    pub fn frames_for(&self, t: &Thread) -> Vec<Frame> {
        let frames = self.frames();
        let loaders = frames.iter().map(|it| it.method.class.loader).filter(|it| it.is_mortal);
        loaders.filter_map(|it| t.get(it.object())).for_each(|it| _ = it.keep_alive().handle());
        frames
    }
}
