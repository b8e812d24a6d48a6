//! A method that is ready to run: a header, and then its instructions.

use std::alloc::Layout;
use std::ops::{ControlFlow, Range};
use std::sync::OnceLock;
use std::sync::atomic::AtomicPtr;

use ch01_classfile::{Instruction, Instructions};
use ch03_runtime::metaspace::MetaSlice;
use ch03_runtime::prelude::*;
use ch03_runtime::thread::{Body, FrameKind, Record};
use ch03_runtime::{Frame, Meta, Slot};

use super::machine::{Insn, Machine};
use super::{encode, stubs};
use crate::form::{Origin, ReferenceMaps, Reg};

/// Set in a record's `pc` while an exception is passing through: its operand stack is garbage.
pub(super) const UNWINDING: usize = 1;

/// The header. Every frame that the interpreter pushes has one for its body.
///
/// Calls remember bodies, so a body is never replaced. See `routine.rs` for what happens instead.
#[repr(C, align(16))]
pub(super) struct Code {
    pub(super) body: Body,
    pub(super) shortcut: Option<Shortcut>,
    pub(super) bytecode: *const [u8],
    /// The place in it that each word came from.
    pub(super) origins: Box<[Origin]>,
    pub(super) catches: Box<[Catch]>,
    pub(super) stack_base: Reg,
    /// Whether it has counters.
    pub(super) is_counted: bool,
    /// The handler that each word would have, once a compiler has put its own there.
    pub(super) displaced: OnceLock<MetaSlice<AtomicPtr<()>>>,
    /// The reference maps, and the step that each word belongs to. Few methods ever need them.
    pub(super) maps: OnceLock<Box<(ReferenceMaps, Vec<usize>)>>,
}

/// What an instance method does, if that is so little that its caller can do it instead.
#[derive(Clone, Copy)]
pub enum Shortcut {
    /// It just returns.
    Nothing,
    /// It returns this plain field of its receiver.
    Getter(FieldRef),
}

/// A row of the exception table.
pub(super) struct Catch {
    pub(super) covers: Range<Origin>,
    /// The pool index of the class that it catches, or zero for all.
    pub(super) index: u16,
    pub(super) class: OnceLock<ClassRef>,
    /// The address of the handler's first instruction.
    pub(super) target: u32,
}

/// The body that a call to `method` runs, made now if this is the first. It runs no Java.
#[inline]
pub(super) fn body_of(t: &Thread, method: MethodRef) -> Meta<Body> {
    method.entry().unwrap_or_else(|| {
        let body = stubs::for_method(t, method).unwrap_or_else(|| encode::encode(t, method));
        // SAFETY: it is a `Code`, made from this method.
        unsafe { method.set_entry(body) }
    })
}

impl Code {
    /// A header for code that is not bytecode, and whose frames hold no roots.
    pub(super) fn plain(body: Body) -> Code {
        let (shortcut, origins, catches, stack_base, is_counted, displaced, maps) =
            Default::default();
        let bytecode = &[] as &[u8];
        Code { body, shortcut, bytecode, origins, catches, stack_base, is_counted, displaced, maps }
    }

    /// Puts code in Metaspace. `make` is told where the first of its `words` will be.
    pub(super) fn install(
        method: MethodRef,
        words: usize,
        make: impl FnOnce(u32) -> (Code, Vec<Insn>),
    ) -> Meta<Body> {
        let size = size_of::<Code>() + words * size_of::<Insn>();
        let layout = Layout::from_size_align(size, align_of::<Code>()).expect("methods are small");
        let address = method.class.loader.arena.claim(layout).get();
        let header = address as usize as *mut Code;
        let (code, instructions) = make(Code::first(header.cast()) as u32);
        assert_eq!(instructions.len(), words);
        // SAFETY: we have claimed room for just these, and a `Code` starts with its `Body`.
        unsafe {
            header.write(code);
            method.class.loader.arena.adopt(header, 1);
            instructions.as_ptr().copy_to_nonoverlapping(header.add(1).cast(), words);
            Meta::from_bits(address).expect("the address is not zero")
        }
    }

    /// The shortcut of a body that [`body_of`] gave.
    pub(super) fn shortcut(body: Meta<Body>) -> Option<Shortcut> {
        // SAFETY: every such body is a `Code`.
        unsafe { (*body.as_ptr().cast::<Code>()).shortcut }
    }

    /// The first instruction of a body.
    #[inline(always)]
    pub(super) fn first(body: *const Body) -> *const Insn {
        body.cast::<Code>().wrapping_add(1).cast()
    }

    /// The code that a frame is running, and the word that it is at.
    ///
    /// # Safety
    /// The interpreter must have pushed the record, and saved its `pc`.
    pub(super) unsafe fn of<'c>(record: &Record) -> (&'c Code, usize) {
        let word = (record.pc as usize - Code::first(record.body) as usize) / size_of::<Insn>();
        // SAFETY: the caller's promise.
        (unsafe { &*record.body.cast() }, word)
    }

    fn frame(&self, word: usize) -> Frame {
        let method = self.body.method.expect("bytecode belongs to a method");
        Frame { method, bci: self.origins[word].bci }
    }

    /// The slots that hold references at a word. The first to ask has the method analysed.
    fn references_at(&self, word: usize) -> impl Iterator<Item = Reg> {
        let analyse = || Box::new(encode::reference_maps(self.frame(word).method, self.is_counted));
        let (maps, steps) = &**self.maps.get_or_init(analyse);
        maps.at(steps[word])
    }
}

impl Machine {
    /// The method and the bytecode that a saved machine is at.
    pub(super) fn frame(self) -> Frame {
        // SAFETY: slow paths run with the machine saved.
        let (code, word) = unsafe { Code::of(&*self.record) };
        code.frame(word)
    }

    /// The bytecode that a saved machine is at.
    pub(super) fn instruction<'c>(self) -> Instruction<'c> {
        // SAFETY: slow paths run with the machine saved.
        let (code, word) = unsafe { Code::of(&*self.record) };
        // SAFETY: the bytecode lasts as long as the code that was made from it.
        let bytecode = unsafe { &*code.bytecode };
        let mut instructions = Instructions::at(bytecode, code.origins[word].bci.into());
        instructions.next().and_then(Result::ok).expect("it was decoded once already").1
    }
}

/// The kind of frame that runs bytecode.
pub(super) struct Interpreted;

impl FrameKind for Interpreted {
    unsafe fn frames(
        &self,
        record: &Record,
        visit: &mut dyn FnMut(Frame) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // SAFETY: the record is of this kind, and at a safepoint.
        let (code, word) = unsafe { Code::of(record) };
        visit(code.frame(word))
    }

    // ANCHOR: roots
    unsafe fn roots(&self, record: &Record, limit: *mut u64, visit: &mut dyn FnMut(&Slot)) {
        // SAFETY: the record is of this kind, and at a safepoint.
        let (code, word) = unsafe { Code::of(record) };
        let is_unwinding = record.pc as usize & UNWINDING != 0;
        let end = if is_unwinding { code.stack_base } else { Reg::MAX };
        let slots = code.references_at(word).take_while(|&slot| slot < end);
        for slot in slots.map(|slot| record.slots.wrapping_add(slot.into())) {
            if slot < limit {
                // SAFETY: the slot is in the frame, and a reference is in its low four bytes.
                visit(unsafe { &*slot.cast() });
            }
        }
    }
    // ANCHOR_END: roots
}
