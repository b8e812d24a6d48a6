//! An instruction, and the four registers that are the interpreter's whole state.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicPtr, AtomicU32};

use ch03_runtime::prelude::*;
use ch03_runtime::thread::Record;
use ch03_runtime::{Meta, Oop};

use super::unwind;
use crate::form::Reg;

/// The code for one kind of instruction. Its arguments are the fields of a [`Machine`], taken
/// apart so that they travel in registers.
pub(super) type Handler =
    unsafe extern "C-unwind" fn(*const Insn, *mut u64, *mut Record, *mut Thread) -> Exit;

/// Why the handlers have stopped jumping to each other.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Exit {
    /// The method that Rust called has returned or thrown.
    Finished,
    /// This build is not threaded, and it is time for the next instruction.
    Paused,
}

// ANCHOR: insn
/// One instruction, in sixteen bytes. As a rule `a` is where the result goes.
#[repr(C, align(16))]
pub(super) struct Insn {
    pub(super) handler: AtomicPtr<()>,
    a: u16,
    b: u16,
    c: AtomicU32,
}
// ANCHOR_END: insn

pub(super) const A_AT: usize = std::mem::offset_of!(Insn, a);

impl Insn {
    pub(super) const fn new(handler: Handler, a: u16, b: u16, c: u32) -> Insn {
        let handler = AtomicPtr::new(handler as *mut ());
        Insn { handler, a, b, c: AtomicU32::new(c) }
    }

    #[inline(always)]
    pub(super) fn handler(&self) -> Handler {
        // SAFETY: only handlers are stored here.
        unsafe { std::mem::transmute::<*mut (), Handler>(self.handler.load(Acquire)) }
    }

    /// Fills in the operand that resolution has found. The old handler must not look at it.
    pub(super) fn set_c(&self, c: u32) {
        self.c.store(c, Relaxed);
    }

    /// Changes the instruction with one store. A thread that sees it also sees the operands.
    pub(super) fn set_handler(&self, handler: Handler) {
        self.handler.store(handler as *mut (), Release);
    }
}

/// Defines handlers, each as a function of one [`Machine`].
macro_rules! handlers {
    ($(
        $(#[$attribute:meta])*
        fn $name:ident $(<$($($parameter:ident)+: $bound:path),+>)? ($m:ident) $body:block
    )*) => {$(
        $(#[$attribute])*
        #[inline(never)]
        pub(super) unsafe extern "C-unwind" fn $name $(<$($($parameter)+: $bound),+>)? (
            pc: *const $crate::threaded::machine::Insn,
            slots: *mut u64,
            record: *mut ch03_runtime::thread::Record,
            thread: *mut ch03_runtime::Thread,
        ) -> $crate::threaded::machine::Exit {
            let $m = $crate::threaded::machine::Machine { pc, slots, record, thread };
            $body
        }
    )*};
}
pub(super) use handlers;

/// Turns a value into a constant for `$body`, which can then pick a handler made for that value.
macro_rules! specialize {
    ($name:ident: $type:ty = $value:expr, in [$($case:literal)*] => $body:expr) => {
        match $value {
            $($case => {
                const $name: $type = $case;
                $body
            })*
            #[allow(unreachable_patterns, reason = "a `bool` has no other value")]
            _ => unreachable!("every case is listed"),
        }
    };
}
pub(super) use specialize;

/// A type that a slot can hold. Slots are always written whole, as a wider load from a narrower
/// store would stall the processor, but only a value's own bits mean anything.
pub(crate) trait InSlot: Copy {
    fn from_slot(bits: u64) -> Self;
    fn to_slot(self) -> u64;
    /// The value of an [`Operand::Immediate`](crate::form::Operand::Immediate).
    #[inline(always)]
    fn from_immediate(bits: i32) -> Self {
        Self::from_slot(i64::from(bits) as u64)
    }
}

macro_rules! integers_in_slots {
    ($($type:ty as $unsigned:ty),*) => {$(
        impl InSlot for $type {
            #[inline(always)]
            fn from_slot(bits: u64) -> Self {
                bits as Self
            }

            #[inline(always)]
            fn to_slot(self) -> u64 {
                self as $unsigned as u64
            }
        }
    )*};
}

integers_in_slots!(i8 as u32, u16 as u32, i16 as u32, i32 as u32, i64 as u64, u64 as u64);

impl InSlot for bool {
    #[inline(always)]
    fn from_slot(bits: u64) -> bool {
        bits & 1 == 1
    }

    #[inline(always)]
    fn to_slot(self) -> u64 {
        self.into()
    }
}

impl InSlot for f32 {
    #[inline(always)]
    fn from_slot(bits: u64) -> f32 {
        f32::from_bits(bits as u32)
    }

    #[inline(always)]
    fn to_slot(self) -> u64 {
        self.to_bits().into()
    }
}

impl InSlot for f64 {
    #[inline(always)]
    fn from_slot(bits: u64) -> f64 {
        f64::from_bits(bits)
    }

    #[inline(always)]
    fn to_slot(self) -> u64 {
        self.to_bits()
    }

    #[inline(always)]
    fn from_immediate(bits: i32) -> f64 {
        f32::from_bits(bits as u32).into()
    }
}

impl InSlot for Option<Oop> {
    #[inline(always)]
    fn from_slot(bits: u64) -> Self {
        Oop::decode(bits as u32)
    }

    #[inline(always)]
    fn to_slot(self) -> u64 {
        Oop::encode(self).into()
    }
}

// ANCHOR: machine
/// The interpreter at one instruction. Only dispatch makes one, under the module's contract.
#[derive(Clone, Copy)]
pub(super) struct Machine {
    pub(super) pc: *const Insn,
    pub(super) slots: *mut u64,
    pub(super) record: *mut Record,
    pub(super) thread: *mut Thread,
}
// ANCHOR_END: machine

/// Work that a handler leaves to ordinary code. It returns the handler to go on with.
pub(super) type SlowPath = fn(&mut Thread, Machine) -> Result<Handler>;

impl Machine {
    /// The machine as it was last [saved](Machine::save).
    #[inline(always)]
    pub(super) fn restore(thread: *mut Thread) -> Machine {
        // SAFETY: the thread is the running one, and its top record is an interpreted frame's.
        unsafe {
            let record = (*thread).stack.top();
            Machine { pc: (*record).pc.cast(), slots: (*record).slots, record, thread }
        }
    }

    /// Writes down where we are, which the handlers do not trouble to do as they go.
    #[inline(always)]
    pub(super) fn save(self) {
        // SAFETY: `record` is the running frame's, and its callers saved theirs when they called.
        unsafe {
            (*self.record).pc = self.pc.cast();
            (*self.thread).stack.set_top(self.record);
        }
    }

    /// The thread. A handler reaches no safepoint, so it may hold [`Ref`]s as it likes.
    #[inline(always)]
    pub(super) fn thread<'t>(self) -> &'t Thread {
        // SAFETY: it is the running thread.
        unsafe { &*self.thread }
    }

    #[inline(always)]
    pub(super) fn insn<'c>(self) -> &'c Insn {
        // SAFETY: code is not freed while it has a frame.
        unsafe { &*self.pc }
    }

    #[inline(always)]
    pub(super) fn a(self) -> Reg {
        self.insn().a
    }

    #[inline(always)]
    pub(super) fn b(self) -> Reg {
        self.insn().b
    }

    #[inline(always)]
    pub(super) fn c(self) -> u32 {
        self.insn().c.load(Relaxed)
    }

    /// `c`, as a pointer into Metaspace.
    #[inline(always)]
    pub(super) fn pointer<T>(self) -> Meta<T> {
        // SAFETY: by the contract, this instruction's `c` is the address of a `T`.
        unsafe { Meta::from_bits(self.c()).unwrap_unchecked() }
    }

    /// `c`, as a value or as the slot that holds one.
    #[inline(always)]
    pub(super) fn operand<T: InSlot, const IMMEDIATE: bool>(self) -> T {
        if IMMEDIATE { T::from_immediate(self.c() as i32) } else { self.get(self.c() as Reg) }
    }

    #[inline(always)]
    pub(super) fn get<T: InSlot>(self, slot: Reg) -> T {
        // SAFETY: by the contract, the slot is in the frame.
        T::from_slot(unsafe { *self.slots.add(slot.into()) })
    }

    #[inline(always)]
    pub(super) fn set(self, slot: Reg, value: impl InSlot) {
        // SAFETY: by the contract, the slot is in the frame.
        unsafe { *self.slots.add(slot.into()) = value.to_slot() }
    }

    #[inline(always)]
    pub(super) fn object<'t>(self, slot: Reg) -> Option<Ref<'t>> {
        // SAFETY: by the contract, the slot holds a reference that the collector keeps current.
        unsafe { Ref::from_bits(self.thread(), self.get::<u64>(slot) as u32) }
    }

    /// Puts a result in slot `a`, and goes on.
    #[inline(always)]
    pub(super) fn finish(self, result: impl InSlot) -> Exit {
        self.set(self.a(), result);
        self.next()
    }

    /// Goes on to the next instruction.
    #[inline(always)]
    pub(super) fn next(self) -> Exit {
        self.skip(1)
    }

    // ANCHOR: dispatch
    /// Goes on to the instruction `words` further on.
    #[inline(always)]
    pub(super) fn skip(self, words: usize) -> Exit {
        Machine { pc: self.pc.wrapping_add(words), ..self }.dispatch()
    }

    /// Runs the instruction at `pc`. It is the last thing that every handler does, so that the
    /// call compiles to a jump.
    #[inline(always)]
    pub(super) fn dispatch(self) -> Exit {
        if cfg!(threaded) {
            return self.hand_to(self.insn().handler());
        }
        self.save();
        Exit::Paused
    }

    /// Leaves this instruction to another handler.
    #[inline(always)]
    pub(super) fn hand_to(self, handler: Handler) -> Exit {
        // SAFETY: these are the machine's own registers, and by the contract the handler suits.
        unsafe { handler(self.pc, self.slots, self.record, self.thread) }
    }
    // ANCHOR_END: dispatch

    // ANCHOR: slowly
    /// Runs a slow path, which may do anything, and carries on from wherever that leaves us.
    #[inline(always)]
    pub(super) fn slowly(self, path: SlowPath) -> Exit {
        self.save();
        let handler = run_slow_path(self.thread, path);
        Machine::restore(self.thread).hand_to(handler)
    }
    // ANCHOR_END: slowly
}

/// This has a frame of its own, so that the handler which calls it has nothing to clean up.
#[inline(never)]
fn run_slow_path(thread: *mut Thread, path: SlowPath) -> Handler {
    // SAFETY: it is the running thread, and the handler holds nothing that borrows it.
    let t = unsafe { &mut *thread };
    t.scope(|t| path(t, Machine::restore(thread))).unwrap_or_else(|_| unwind::find_handler(t))
}
