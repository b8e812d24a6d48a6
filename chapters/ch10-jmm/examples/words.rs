//! Step 4: two mark words and a lock stack, as one thread locks and unlocks.

use std::process::ExitCode;

use ch03_runtime::prelude::*;
use ch10_jmm::locks::Lock;

/// Runs the step.
pub fn main() -> ExitCode {
    ch03_runtime::lab::print(ch10_jmm::install(ch03_runtime::vm()), |t| {
        let objects = [t.array_from([0_i32])?, t.array_from([0_i32])?];
        let (cup, pot) = (objects[0], objects[1]);
        let name = |object: Ref| if object == object.thread().object(cup) { "cup" } else { "pot" };
        let mut report = format!("{:12}{:10}{:10}lock stack\n", "", "cup", "pot");
        // ANCHOR: script
        let script = [("enter", cup), ("enter", pot), ("enter", cup), ("exit", cup), ("exit", pot)];
        for (action, object) in script.into_iter().chain([("exit", cup), ("exit", cup)]) {
            let is_allowed = match action {
                "enter" => t.vm.locks.try_enter(t.object(object)),
                _ => t.vm.locks.exit(t.object(object)),
            };
            // ANCHOR_END: script
            let [cup, pot] = objects.map(|it| match Lock::of(t.object(it).mark()) {
                Lock::Thin(owner) if owner == t.id() => "Thin(me)".into(),
                other => format!("{other:?}"),
            });
            let stack: Vec<_> = t.held.objects(t).into_iter().map(name).collect();
            let (object, stack) = (name(t.object(object)), stack.join(", "));
            let note = if is_allowed { "" } else { "  refused" };
            report += &format!("{action:6}{object:6}{cup:10}{pot:10}[{stack}]{note}\n");
        }
        Ok(report)
    })
}
