//! The way in: how Rust calls Java.
//!
//! We push a frame that looks as if it had just made a call, and whose next instruction says
//! "stop". The callee returns to it as to any other.

use ch03_runtime::prelude::*;
use ch03_runtime::seam::Engine;
use ch03_runtime::thread::{Body, Record};

use super::calls::CALL;
use super::code::{Code, body_of};
use super::machine::{Exit, Handler, Insn, Machine, handlers};
use crate::initialize::initialize;

/// The body of the frame that stands for Rust. The result comes back in the callee's first slot.
static ENTRY: Body = Body::BOUNDARY;
static ENTRY_CODE: [Insn; CALL + 1] = [const { Insn::new(finished, 0, 0, 0) }; CALL + 1];

pub(super) fn is_entry(record: &Record) -> bool {
    std::ptr::eq(record.body, &ENTRY)
}

handlers! {
    fn finished(_m) {
        Exit::Finished
    }

    /// Goes on from wherever the thread's top frame was saved.
    fn resume(m) {
        let m = Machine::restore(m.thread);
        match m.thread().check_pending() {
            Ok(()) => m.hand_to(m.insn().handler()),
            Err(_) => m.slowly(|t, _| t.check_pending().map(|()| resume as Handler)),
        }
    }
}

/// The [`Engine`] that interprets the register form.
pub struct Interpreter;

impl Engine for Interpreter {
    fn call(&self, t: &mut Thread, method: MethodRef, arguments: &[Value]) -> Result<Value> {
        let kinds = arguments.iter().map(|argument| argument.kind());
        assert!(kinds.eq(method.argument_kinds().map(Some)), "{method} cannot take {arguments:?}");
        debug_assert!(t.pending().is_none(), "{method} was called with an exception pending");
        t.check_native_stack()?;
        let mut slot = first_free_slot(t);
        let place = |t: &Thread| {
            for argument in arguments {
                // SAFETY: the callee's frame has a slot for each of its arguments.
                unsafe { slot.write(argument.to_bits(t)) };
                slot = slot.wrapping_add(argument.kind().map_or(0, |kind| kind.slots()));
            }
        };
        // SAFETY: the arguments are of the right kinds, and the result of the method's type.
        unsafe {
            let bits = call_with(t, method, place);
            t.check_pending()?;
            Ok(Value::from_bits(t, method.signature().return_basic_type(), bits))
        }
    }

    fn initialize(&self, t: &mut Thread, class: ClassRef) -> Result<()> {
        initialize(t, class)
    }

    fn new_exception(&self, t: &mut Thread, class: ClassRef, text: Option<&str>) -> Result<Handle> {
        let descriptor = if text.is_some() { "(Ljava/lang/String;)V" } else { "()V" };
        let Some(constructor) = class.declared_method("<init>", descriptor) else {
            return t.initialize(class).and_then(|()| t.new_bare_exception(class, text));
        };
        let message = text.map(|text| t.new_string(text).map(Value::from)).transpose()?;
        t.construct(constructor, message.as_slice())
    }
}

fn first_free_slot(t: &Thread) -> *mut u64 {
    // SAFETY: the top record is complete.
    unsafe { (*t.stack.top()).slots.add((*(*t.stack.top()).body).frame_slots as usize) }
}

/// Calls a method, and returns the bits of its result unless it leaves an exception pending.
///
/// # Safety
/// Once `place` has run, the method's arguments must follow the slots of the running frame.
#[inline]
pub unsafe fn call_with(t: &mut Thread, method: MethodRef, place: impl FnOnce(&Thread)) -> u64 {
    let body = body_of(t, method).as_ptr();
    // SAFETY: the body outlives the call, and the arguments are in place before any safepoint.
    unsafe { run_frames(t, |t| t.stack.push(body, Code::first(body).cast()).map(|_| place(t))) }
}

/// Runs the frames that `push` pushes, until the first of them returns or throws.
///
/// # Safety
/// They must be the interpreter's, and complete. `push` returns `None` if they do not fit.
#[inline]
pub unsafe fn run_frames(t: &mut Thread, push: impl FnOnce(&Thread) -> Option<()>) -> u64 {
    let (caller, result) = (t.stack.top(), first_free_slot(t));
    // SAFETY: the entry's body and code are static.
    let entry = unsafe { t.stack.push(&ENTRY, ENTRY_CODE.as_ptr().cast()) };
    let fits = entry.and_then(|_| push(t)).is_some();
    while fits && Machine::restore(t).hand_to(resume) == Exit::Paused {}
    // SAFETY: every frame that was pushed since has been finished with.
    unsafe { t.stack.set_top(caller) };
    if !fits {
        _ = t.throw_stack_overflow();
        return 0;
    }
    // SAFETY: there was room for this slot, and the method has returned into it.
    unsafe { *result }
}
