//! The way in: how Rust calls Java.
//!
//! We push a frame that looks as if it had just made a call, and whose next instruction says
//! "stop". The callee returns to it as to any other.

use ch03_runtime::prelude::*;
use ch03_runtime::seam::Engine;
use ch03_runtime::thread::{Body, Record};

use super::calls::CALL;
use super::code::{Code, body_of};
use super::machine::{Exit, Insn, Machine, handlers};
use crate::initialize::initialize;

/// The body of the frame that stands for Rust. Its one slot receives the result.
static ENTRY: Body = Body { frame_slots: 1, ..Body::BOUNDARY };
static ENTRY_CODE: [Insn; CALL + 1] = [const { Insn::new(finished, 0, 0, 0) }; CALL + 1];

pub(super) fn is_entry(record: &Record) -> bool {
    std::ptr::eq(record.body, &ENTRY)
}

handlers! {
    fn finished(_m) {
        Exit::Finished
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
        let (body, caller) = (body_of(t, method).as_ptr(), t.stack.top());
        // SAFETY: both bodies outlive the call, and the arguments are in place before any safepoint.
        let entry = unsafe {
            let entry = t.stack.push(&ENTRY, ENTRY_CODE.as_ptr().cast());
            entry.filter(|_| t.stack.push(body, Code::first(body).cast()).is_some())
        };
        if entry.is_some() {
            run(t, arguments);
        }
        // SAFETY: every frame that was pushed since has been finished with.
        unsafe { t.stack.set_top(caller) };
        let entry = entry.ok_or_else(|| t.throw_stack_overflow())?;
        t.check_pending()?;
        // SAFETY: the method has just returned a value of this type into the entry's slot.
        Ok(unsafe { Value::from_bits(t, method.signature().return_basic_type(), *(*entry).slots) })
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

/// Runs the frame on top of the stack, which has not started, until it is finished.
fn run(t: &mut Thread, arguments: &[Value]) {
    let mut m = Machine::restore(t);
    arguments.iter().fold(0, |slot, argument| {
        m.set(slot, argument.to_bits(t));
        slot + argument.kind().map_or(0, |kind| kind.slots() as u16)
    });
    while m.hand_to(m.insn().handler()) == Exit::Paused {
        m = Machine::restore(m.thread);
    }
}
