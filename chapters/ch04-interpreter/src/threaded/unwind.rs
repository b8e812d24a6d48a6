//! Finding the handler for an exception (JVMS 2.10).
//!
//! Entering a `try` block costs nothing, because nothing happens: it is only a row in a table.
//! The price is paid here, by the exception.

use ch03_runtime::prelude::*;

use super::code::{Catch, Code, UNWINDING};
use super::engine;
use super::machine::{Handler, Insn, Machine};
use crate::resolve;

/// Pops frames until one catches the pending exception, or the next belongs to Rust. Returns the
/// handler to go on with, and leaves the machine saved.
#[cold]
// ANCHOR: find
pub(super) fn find_handler(t: &mut Thread) -> Handler {
    while let Some((code, word)) = start_unwinding(t) {
        let covers = |catch: &&Catch| catch.covers.contains(&code.origins[word]);
        if let Some(catch) = code.catches.iter().filter(covers).find(|it| catches(t, code, it)) {
            return resume_at(t, code, catch);
        }
        // SAFETY: the frame has a caller.
        unsafe { t.stack.set_top(t.stack.top().add(1)) };
    }
    engine::finished
}
// ANCHOR_END: find

/// Tells the collector that the top frame has lost its operand stack, and says where that frame
/// is. It gives `None` if the frame is Rust's.
fn start_unwinding<'c>(t: &Thread) -> Option<(&'c Code, usize)> {
    let record = t.stack.top();
    // SAFETY: the interpreter pushed every record above the entry's, and has saved each `pc`.
    unsafe {
        if engine::is_entry(&*record) {
            return None;
        }
        (*record).pc = (*record).pc.map_addr(|address| address | UNWINDING);
        Some(Code::of(&*record))
    }
}

/// Sends the top frame to a row's code, with the exception as the only thing on its stack.
fn resume_at(t: &mut Thread, code: &Code, catch: &Catch) -> Handler {
    let m = Machine { pc: catch.target as usize as *const Insn, ..Machine::restore(t) };
    m.set(code.stack_base, t.pending().map(Ref::oop));
    t.scope(|t| t.catch());
    m.save();
    t.poll();
    m.insn().handler()
}

/// Whether a row catches the pending exception. If its class cannot be resolved, that error takes
/// the exception's place.
fn catches(t: &mut Thread, code: &Code, catch: &Catch) -> bool {
    let Some(method) = code.body.method.filter(|_| catch.index != 0) else { return true };
    if catch.class.get().is_none() {
        t.scope(|t| {
            let exception = t.catch();
            if let Ok(class) = resolve::class(t, method.class, catch.index) {
                catch.class.get_or_init(|| class);
                _ = t.throw_object(exception);
            }
        });
    }
    t.pending().zip(catch.class.get()).is_some_and(|(it, &class)| it.class().is_subtype_of(class))
}
