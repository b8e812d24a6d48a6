//! Handlers that call and return.
//!
//! A call does not recurse in Rust. It pushes a record, points the machine at the callee's first
//! instruction, and dispatches. The arguments, on top of the caller's operand stack, are already
//! where the callee expects its first locals.
//!
//! A call takes two words. In the first, `a` is the slot for the result, `b` is the slot of the
//! first argument, and `c` says what to call. The second is a [`CallWord`].

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use ch03_runtime::prelude::*;
use ch03_runtime::thread::Body;
use ch03_runtime::{Meta, Root};

use super::code::Code;
use super::machine::{Exit, InSlot, Insn, Machine, handlers};
use super::objects::{Stored, null_pointer};
use super::quicken::unresolved;
use crate::form::{MAX_SOURCES, Reg};
use crate::intrinsics;

/// The length of a call, in words.
pub(super) const CALL: usize = 2;

/// The second word of a call.
#[repr(C, align(16))]
pub(super) struct CallWord {
    /// What the call has learnt. Two things that must agree are kept in its two halves.
    cache: AtomicU64,
    /// The slots from which to fetch the first few arguments.
    pub(super) sources: [Reg; MAX_SOURCES],
}

impl CallWord {
    pub(super) fn encode(sources: [Reg; MAX_SOURCES], cache: u64) -> Insn {
        // SAFETY: both are sixteen bytes of plain numbers, and nothing dispatches to this word.
        unsafe { std::mem::transmute(CallWord { cache: cache.into(), sources }) }
    }

    pub(super) fn remember(&self, bits: u64) {
        self.cache.store(bits, Relaxed);
    }

    /// Fills both halves, and returns true, unless some thread has done so already.
    pub(super) fn remember_pair(&self, first: u32, second: u32) -> bool {
        let bits = u64::from(second) << 32 | u64::from(first);
        self.cache.compare_exchange(0, bits, Release, Acquire).is_ok()
    }

    #[inline(always)]
    fn pair(&self) -> (u32, u32) {
        let bits = self.cache.load(Acquire);
        (bits as u32, (bits >> 32) as u32)
    }
}

/// What an `invokeinterface` names.
pub(super) struct InterfaceCall {
    pub(super) method: MethodRef,
    /// The interface that a receiver must have, if finding the method does not prove as much.
    pub(super) required: Option<ClassRef>,
    /// Whether to run that very method, as `invokespecial` does, and not the receiver's version.
    pub(super) is_exact: bool,
}

/// The arguments of a call, where they lie before the call has copied them.
#[derive(Clone, Copy)]
pub struct Operands {
    pc: *const Insn,
    slots: *mut u64,
}

impl Operands {
    /// Arguments that are already in place, from `slots` up.
    pub fn in_place(slots: *mut u64) -> Operands {
        #[repr(C)]
        struct Call(Insn, CallWord);
        static CALL: Call = Call(
            Insn::new(call_intrinsic::<true>, 0, 0, 0),
            CallWord { cache: AtomicU64::new(0), sources: [0, 1, 2, 3] },
        );
        Operands { pc: std::ptr::from_ref(&CALL).cast(), slots }
    }

    /// The argument that would go in the callee's local `index`.
    #[inline(always)]
    pub(crate) fn get(self, index: usize) -> u64 {
        let (record, thread) = Default::default();
        let m = Machine { pc: self.pc, slots: self.slots, record, thread };
        m.get(*m.call_word().sources.get(index).unwrap_or(&(m.b() + index as Reg)))
    }
}

impl Machine {
    #[inline(always)]
    pub(super) fn call_word<'c>(self) -> &'c CallWord {
        // SAFETY: by the contract this instruction is a call.
        unsafe { &*self.pc.add(1).cast() }
    }

    #[inline(always)]
    pub(super) fn receiver<'t>(self) -> Option<Ref<'t>> {
        self.object(self.call_word().sources[0])
    }

    /// The body in the cache, if the class that is cached with it is the receiver's.
    #[inline(always)]
    fn cached_body(self, receiver: Ref<'_>) -> Option<Meta<Body>> {
        let (class, body) = self.call_word().pair();
        // SAFETY: by the contract the other half of the cache is a body.
        (receiver.class().bits() == class)
            .then(|| unsafe { Meta::from_bits(body).unwrap_unchecked() })
    }

    /// Calls a method that has been looked up, unless there is none or it has never run.
    #[inline(always)]
    fn call_found(self, method: Option<MethodRef>) -> Exit {
        match method.and_then(|method| method.entry()) {
            Some(body) => self.call::<MAX_SOURCES>(body),
            None => self.hand_to(unresolved),
        }
    }

    /// Runs `body`, after copying the first `COPIES` slots of its arguments into place.
    #[inline(always)]
    fn call<const COPIES: usize>(self, body: Meta<Body>) -> Exit {
        self.call_with::<COPIES>(body, |_| ())
    }

    // ANCHOR: push
    #[inline(always)]
    fn call_with<const COPIES: usize>(self, body: Meta<Body>, extra: impl Fn(Machine)) -> Exit {
        let (slots, record) =
            (self.slots.wrapping_add(self.b().into()), self.record.wrapping_sub(1));
        let callee = Machine { pc: Code::first(body.as_ptr()), slots, record, ..self };
        if !callee.has_room_for(body) {
            return self.hand_to(stack_overflow);
        }
        for index in 0..COPIES {
            callee.set(index as Reg, self.get::<u64>(self.call_word().sources[index]));
        }
        extra(callee);
        // SAFETY: there is room for the new record. Its `pc` is saved when it is needed.
        unsafe {
            (*self.record).pc = self.pc.cast();
            ((*record).body, (*record).slots) = (body.as_ptr(), slots);
        }
        callee.dispatch()
    }
    // ANCHOR_END: push

    #[inline(always)]
    pub(super) fn has_room_for(self, body: Meta<Body>) -> bool {
        self.slots.wrapping_add(body.frame_slots as usize) <= self.record.cast()
    }

    /// Pops the frame. The machine is then at the call.
    #[inline(always)]
    fn caller(self) -> Machine {
        // SAFETY: every frame has a caller, which saved its `pc` when it called.
        unsafe {
            let record = self.record.add(1);
            Machine { pc: (*record).pc.cast(), slots: (*record).slots, record, ..self }
        }
    }

    /// Completes a call with its result.
    #[inline(always)]
    fn finish_call(self, result: impl InSlot) -> Exit {
        self.set(self.a(), result);
        self.skip(CALL)
    }

    /// Runs the intrinsic whose address is in the cache, if it is willing.
    #[inline(always)]
    fn try_intrinsic(self) -> Option<u64> {
        let address = self.call_word().cache.load(Relaxed) as usize;
        // SAFETY: by the contract it is the intrinsic for this call's method.
        unsafe {
            let run = std::mem::transmute::<usize, intrinsics::Run>(address);
            run(self.thread(), Operands { pc: self.pc, slots: self.slots })
        }
    }
}

handlers! {
    // ANCHOR: kinds
    /// Calls the static method whose body is at `c`.
    fn call_static<const COPIES: usize>(m) {
        m.call::<COPIES>(m.pointer())
    }

    /// Calls the instance method whose body is at `c`, whatever the class of the receiver.
    fn call_direct<const COPIES: usize>(m) {
        if m.receiver().is_none() { m.hand_to(null_pointer) } else { m.call::<COPIES>(m.pointer()) }
    }
    // ANCHOR_END: kinds

    /// Calls the method in slot `c` of the receiver's vtable. Most calls only ever see one class
    /// of receiver, so the cache holds the first class that this one saw, and that class's body.
    fn call_virtual<const COPIES: usize>(m) {
        let Some(receiver) = m.receiver() else { return m.hand_to(null_pointer) };
        match m.cached_body(receiver) {
            Some(body) => m.call::<COPIES>(body),
            None => m.hand_to(call_through_vtable),
        }
    }

    // ANCHOR: vtable
    fn call_through_vtable(m) {
        m.call_found(m.receiver().and_then(|receiver| receiver.class().virtual_method(m.c())))
    }
    // ANCHOR_END: vtable

    // ANCHOR: interface
    /// Makes the [`InterfaceCall`] at `c`, and remembers the receiver's class and its method.
    fn call_interface<const COPIES: usize>(m) {
        let Some(receiver) = m.receiver() else { return m.hand_to(null_pointer) };
        match m.cached_body(receiver) {
            Some(body) => m.call::<COPIES>(body),
            None => m.hand_to(call_through_itable),
        }
    }
    // ANCHOR_END: interface

    fn call_through_itable(m) {
        m.call_found(m.receiver().and_then(|receiver| search_itables(receiver.class(), m.pointer())))
    }

    /// Calls the body at `c` with one more argument. The cache says which local, and which root.
    /// The body is static, so if the call has a receiver, such as a method handle, we check that.
    fn call_with_appendix<const RECEIVER: bool>(m) {
        if RECEIVER && m.receiver().is_none() {
            return m.hand_to(null_pointer);
        }
        let (local, root) = m.call_word().pair();
        // SAFETY: by the contract that half of the cache is a root.
        let root: Root = unsafe { Meta::from_bits(root).unwrap_unchecked() };
        m.call_with::<MAX_SOURCES>(m.pointer(), |callee| callee.set(local as Reg, root.load()))
    }

    /// Stands in for a call to an instance method that does nothing, such as `Object.<init>`.
    fn call_nothing(m) {
        if m.receiver().is_none() { m.hand_to(null_pointer) } else { m.skip(CALL) }
    }

    // ANCHOR: getter
    /// Stands in for a call to a getter. The cache holds the field's offset and, if the call is
    /// virtual, the class of receiver that is known to have that getter.
    fn call_getter<T: Stored, const VIRTUAL: bool>(m) {
        let Some(receiver) = m.receiver() else { return m.hand_to(null_pointer) };
        let (class, offset) = m.call_word().pair();
        if VIRTUAL && receiver.class().bits() != class {
            return m.hand_to(call_through_vtable);
        }
        m.finish_call(T::load(receiver, offset as usize, Relaxed))
    }
    // ANCHOR_END: getter

    // ANCHOR: intrinsic
    /// Stands in for a call to the body at `c`, unless its intrinsic declines.
    fn call_intrinsic<const STATIC: bool>(m) {
        match m.try_intrinsic() {
            Some(result) => m.finish_call(result),
            None if STATIC => m.hand_to(call_static::<MAX_SOURCES>),
            None => m.hand_to(call_direct::<MAX_SOURCES>),
        }
    }
    // ANCHOR_END: intrinsic

    /// Opens a native method that has an intrinsic, and returns from it unless that declines.
    fn intrinsic_prologue(m) {
        match m.try_intrinsic() {
            Some(result) => m.caller().finish_call(result),
            None => m.skip(CALL),
        }
    }

    /// Returns `c`, cut down to the method's return type.
    fn return_value<T: Stored, const IMMEDIATE: bool>(m) {
        m.caller().finish_call(m.operand::<T, IMMEDIATE>())
    }

    /// Returns nothing, as every constructor does. On x86 the fence is no instruction.
    fn return_void(m) {
        std::sync::atomic::fence(ch03_runtime::order::FREEZE);
        m.caller().skip(CALL)
    }

    #[cold]
    fn stack_overflow(m) {
        m.slowly(|t, _| Err(t.throw_stack_overflow()))
    }
}

#[inline(never)]
fn search_itables(class: ClassRef, call: Meta<InterfaceCall>) -> Option<MethodRef> {
    let select = || if call.is_exact { Some(call.method) } else { class.select(call.method) };
    call.required.is_none_or(|it| class.is_subtype_of(it)).then(select)?
}
