//! Which frame took each of a thread's monitors.
//!
//! Recording that would slow every lock, for the sake of a question that is seldom asked. The lock
//! stack has the order, and the bytecode says how many locks each frame should have.

use ch01_classfile::{Handler, Instruction, Instructions};
use ch03_runtime::Frame;
use ch03_runtime::prelude::*;
use ch03_runtime::thread::Monitor;

use super::Object;

/// The monitors that `target` has entered, latest first, each with an index into its `frames`.
pub(super) fn by_frame(
    t: &Thread,
    target: &Thread,
    frames: &[Frame],
) -> Vec<(Object, Option<usize>)> {
    let mut held = target.held.objects(t);
    if held.is_empty() {
        // Under `-XX:+UseHeavyMonitors` there is no lock stack, and only the monitors know.
        let is_its =
            |object: &Ref<'_>| Monitor::of(*object).is_some_and(|it| it.owner.get() == target.id());
        t.vm.locks.roots(&mut |slot| held.extend(slot.get(t).filter(is_its)));
    }
    // ANCHOR: deal
    let (mut held, mut dealt) = (held.into_iter().peekable(), Vec::new());
    for (depth, frame) in frames.iter().enumerate().rev() {
        let own = held.next_if(|&object| is_lock_of(frame.method, object));
        let blocks = held.by_ref().take(open_blocks(*frame));
        dealt.extend(own.into_iter().chain(blocks).map(|object| (object, Some(depth))));
    }
    // What is left was locked by native code.
    dealt.extend(held.map(|object| (object, None)));
    // ANCHOR_END: deal
    dealt.into_iter().rev().map(|(object, depth)| (Object::of(object), depth)).collect()
}

/// Whether this could be what a call of the method locks. The compiler may have removed that lock.
fn is_lock_of(method: MethodRef, object: Ref<'_>) -> bool {
    match (method.access.contains(Access::SYNCHRONIZED), method.is_static()) {
        (false, _) => false,
        (true, true) => object.mirrored() == Some(method.class),
        (true, false) => object.class().is_subtype_of(method.class),
    }
}

// ANCHOR: blocks
/// How many `synchronized` blocks a frame is inside. Each is covered by a handler that catches
/// everything, and begins by unlocking: `astore`, `aload`, `monitorexit`.
fn open_blocks(frame: Frame) -> usize {
    let Some(code) = frame.method.code() else { return 0 };
    let unlocks = |handler: &Handler| {
        let third = Instructions::at(code.bytecode, handler.handler.into()).nth(2);
        matches!(third, Some(Ok((_, Instruction::MonitorExit))))
    };
    let covers = |it: &Handler| (it.start..it.end).contains(&frame.bci);
    code.exception_table.iter().filter(|it| it.catch_type == 0 && covers(it) && unlocks(it)).count()
}
// ANCHOR_END: blocks
