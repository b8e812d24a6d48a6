//! Step 4: builds two threads' stacks by hand, as an interpreter would, and then reads them.

use std::fmt::Write;
use std::ops::ControlFlow;
use std::process::ExitCode;
use std::sync::mpsc;

use ch03_runtime::class::Definition;
use ch03_runtime::prelude::*;
use ch03_runtime::thread::{Body, FrameKind, Record};
use ch03_runtime::{Frame, Slot, lab};

/// `void deposit(long amount, int times) { balance = amount; }`, and a method that calls it.
const ACCOUNT: &str = "
    .class Account
    .field balance J
    .method deposit(JI)V
        .limit stack 3
        aload_0
        lload_1
        putfield Account/balance J
        return
    .end method
    .method open()V
        .limit stack 4
        aload_0
        lconst_1
        iconst_2
        invokevirtual Account/deposit(JI)V
        return
    .end method";

fn main() -> ExitCode {
    lab::print(ch03_runtime::vm(), report)
}

// ANCHOR: kind
/// Frames whose `pc` is a plain bytecode index, and whose only reference is `this`.
struct ByHand;

impl FrameKind for ByHand {
    unsafe fn frames(
        &self,
        record: &Record,
        visit: &mut dyn FnMut(Frame) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // SAFETY: a record on a stack points at a body.
        let method = unsafe { (*record.body).method }.expect("ours all have methods");
        visit(Frame { method, bci: record.pc.addr() as u16 })
    }

    unsafe fn roots(&self, record: &Record, _: *mut u64, visit: &mut dyn FnMut(&Slot)) {
        // SAFETY: `enter` put a reference in slot 0.
        visit(unsafe { &*record.slots.cast() });
    }
}
// ANCHOR_END: kind

/// Pushes a frame that has run `steps` instructions of `method`.
fn enter(t: &Thread, method: MethodRef, this: Handle, steps: usize) {
    let code = method.code().expect("the method has code");
    let (pc, _) = code.instructions().flatten().nth(steps).expect("it has that many");
    let frame_slots = u32::from(code.max_locals + code.max_stack);
    let body = Body { kind: &ByHand, frame_slots, method: Some(method) };
    let body = method.class.loader.arena.alloc(body);
    // SAFETY: the body lives as long as the class, and slot 0 is filled before any safepoint.
    unsafe {
        let record = t.stack.push(body.as_ptr(), pc as *const ()).expect("there is room");
        (*record).slots.write(Value::Object(this).to_bits(t));
    }
}

fn describe(report: &mut String, thread: &Thread) {
    for Frame { method, bci } in thread.frames() {
        let code = method.code().expect("the method has code");
        let opcode = ch01_classfile::Opcode::ALL[usize::from(code.bytecode[usize::from(bci)])];
        let (name, locals, stack) = (method.to_string(), code.max_locals, code.max_stack);
        let opcode = opcode.mnemonic();
        _ = writeln!(report, "  {name:22}{locals} + {stack} slots   pc {bci}: {opcode}");
    }
    // ANCHOR: follow
    // SAFETY: the thread is stopped in one of our frames, and those have `this` in slot 0.
    let slot: &Slot = unsafe { &*(*thread.stack.top()).slots.cast() };
    let object = slot.get(thread).expect("`this` is not null");
    let class = object.class();
    // ANCHOR_END: follow
    _ = writeln!(report, "  slot 0 -> an object of {} bytes -> the class {class}", object.size());
}

/// Both stacks, with the threads at different places in one method.
pub fn report(t: &mut Thread) -> Result<String> {
    let bytes = ch01_classfile::assemble(ACCOUNT).expect("the text is a class");
    let class = t.define_class(Definition::new(t.vm.boot_loader, None, &bytes, "frames.rs"))?;
    let [deposit, open] = [0, 1].map(|index| class.methods.at(index).expect("it has two"));
    let account = t.new_object(class).map(|account| t.global(account))?;

    let ((arrive, arrival), (dismiss, dismissal)) = (mpsc::channel(), mpsc::channel::<()>());
    // ANCHOR: threads
    enter(t, open, account, 3);
    enter(t, deposit, account, 2);
    let second = t.vm.spawn(None, move |t| {
        enter(t, deposit, account, 1);
        _ = arrive.send(());
        _ = t.blocking(|| dismissal.recv());
    });
    // ANCHOR_END: threads
    let second = second.expect("a thread can start");
    _ = t.blocking(|| arrival.recv());

    let mut report = String::new();
    t.stop_the_world(|world| {
        for (number, thread) in (1..).zip(world.threads()) {
            _ = writeln!(report, "thread {number}");
            describe(&mut report, thread);
        }
    });
    drop(dismiss);
    _ = t.blocking(|| second.join());
    Ok(report)
}
