//! Solution: one more layer for the VM, with a flag and a log of its own.

use std::fmt;

use ch03_runtime::class::State;
use ch03_runtime::event::Event;
use ch03_runtime::flags;
use ch03_runtime::prelude::*;

// SOLUTION
flags! { FLAGS:
    REPORT_IDLE_CLASSES: bool = "ReportIdleClasses", false,
        "Logs, as the VM ends, the program's classes that were loaded and never initialised.";
}

const TAGS: &str = "class,idle";

struct Idle(String);

impl Event for Idle {
    fn tags(&self) -> &'static str {
        TAGS
    }
}

impl fmt::Display for Idle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} was never initialised", self.0)
    }
}

fn report(t: &mut Thread) {
    if !REPORT_IDLE_CLASSES.get() {
        return;
    }
    let is_idle = |class: &ClassRef| {
        matches!(class.state(), State::Loaded | State::Linked)
            && !(class.is_array() || class.is_interface() || class.loader.is_privileged(t))
    };
    let mut names =
        Vec::from_iter(t.vm.classes().into_iter().filter(is_idle).map(|it| it.to_string()));
    names.sort();
    names.into_iter().for_each(|name| t.vm.emit(|| Idle(name)));
}

// END
/// The whole VM, and your part as well.
pub fn vm() -> VmBuilder {
    // SOLUTION
    siphon::vm().with_flags(FLAGS).with_log_tags(&[TAGS]).on_exit(report)
    // STARTER
    // siphon::vm()
    // END
}

#[path = "../../exercises/ch13/tests/02_idle_classes.rs"]
mod tests;
