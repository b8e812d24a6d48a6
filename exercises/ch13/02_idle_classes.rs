//! # Chapter fourteen (build, about 25 minutes)
//!
//! Add a layer to the VM, as each chapter did. It has a switch, `-XX:+ReportIdleClasses`, which is off by default.
//! When that is on, the VM ends by emitting an event for each class that was loaded for nothing, in order of name. The
//! event has the tags `class,idle`, and reads `Name was never initialised`.
//!
//! Leave out interfaces, arrays, and the JDK's classes, whose loader `is_privileged`. A class whose initialiser threw
//! has had its turn. `chapters/ch10-jmm/src/lib.rs` shows how a chapter declares and installs its parts.
//!
//! - Read:  book/src/ch13/launcher.md
//! - Tests: tests/02_idle_classes.rs
//! - Run:   cargo learn idle_classes
//! - Stuck: cargo learn hint idle_classes

use std::fmt;

use ch03_runtime::class::State;
use ch03_runtime::event::Event;
use ch03_runtime::flags;
use ch03_runtime::prelude::*;

/// The whole VM, and your part as well.
pub fn vm() -> VmBuilder {
    siphon::vm()
}

#[path = "tests/02_idle_classes.rs"]
mod tests;
