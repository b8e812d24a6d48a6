//! Chapter 12: looking into a VM from outside. The JDK's own tools work on Siphon, because it
//! speaks their three protocols: a file of counters, a socket, and the management beans.
//!
//! # Invariants
//!
//! - A program that nobody looks at pays for one sleeping thread. The file of counters is made
//!   only if the program outlasts that sleep, and nothing listens until a tool knocks.
//! - Thread dumps, histograms and heap dumps allocate no object, so they work on a full heap.
//! - Every file and socket is for this user alone, and none is made through a link.
//! - Whatever a tool sends, and whatever goes wrong in answering, the program runs on.
//!
//! # Reading order
//!
//! 1. `stats.rs` and `memory.rs`: what is counted. `counters/`: how `jstat` gets to see it.
//! 2. `attach/`, `commands/` and `settings.rs`: how a tool asks for something.
//! 3. `threads/`: stacks, locks and deadlocks.
//! 4. `dump/`: the heap, as a histogram and as a file.
//! 5. `beans/`: all of that, for Java.
//! 6. `heap/`: reading a dump. `report/`: a page about a whole run.

pub mod attach;
mod beans;
mod commands;
pub mod counters;
pub mod dump;
pub mod heap;
pub mod memory;
pub mod report;
mod settings;
pub mod stats;
mod system;
pub mod threads;
pub mod toolbox;

use std::fmt::Display;
use std::io::{self, Write};

use ch03_runtime::prelude::*;
use ch03_runtime::{OnOutOfMemory, flags};

const VERSION: &str = env!("CARGO_PKG_VERSION");

flags! { FLAGS:
    USE_PERF_DATA: bool = "UsePerfData", true,
        "Keeps a file of counters, by which jps finds the VM and jstat watches it.";
    PERF_DISABLE_SHARED_MEM: bool = "PerfDisableSharedMem", false,
        "Keeps no file of counters, like -XX:-UsePerfData.";
    PERF_DATA_SAMPLING_INTERVAL: usize = "PerfDataSamplingInterval", 50,
        "The milliseconds between updates of the counters that jstat reads.";
    DISABLE_ATTACH_MECHANISM: bool = "DisableAttachMechanism", false,
        "Keeps jcmd, jstack, jmap and jinfo out.";
    START_ATTACH_LISTENER: bool = "StartAttachListener", false,
        "Listens for jcmd and its like from the start, and not only once one has asked.";
    EXIT_ON_OUT_OF_MEMORY_ERROR: bool = "ExitOnOutOfMemoryError", false,
        "Ends the process, with the code 3, instead of throwing the first OutOfMemoryError.";
}

// ANCHOR: manageable
flags! { MANAGEABLE:
    HEAP_DUMP_ON_OUT_OF_MEMORY_ERROR: bool = "HeapDumpOnOutOfMemoryError", false,
        "Dumps the heap at the first OutOfMemoryError.";
    HEAP_DUMP_PATH: String = "HeapDumpPath", String::new(),
        "The file or folder for HeapDumpOnOutOfMemoryError. In it, %p is the process.";
    PRINT_CONCURRENT_LOCKS: bool = "PrintConcurrentLocks", false,
        "Lists each thread's java.util.concurrent locks in every thread dump.";
    PRINT_CLASS_HISTOGRAM: bool = "PrintClassHistogram", false,
        "Follows the thread dump of a SIGQUIT with a histogram of the heap.";
}
// ANCHOR_END: manageable

/// Opens a VM to the JDK's tools.
pub fn install(vm: VmBuilder) -> VmBuilder {
    vm.extensions.get_or_init(|| OnOutOfMemory(dump::on_out_of_memory));
    let vm = vm.with_flags(FLAGS).with_flags(MANAGEABLE).sink(stats::Tally);
    commands::java::install(beans::install(vm)).on_start(|t| {
        stats::begin(t.vm);
        system::tidy_at_exit();
        attach::prepare(t);
        if USE_PERF_DATA.get() && !PERF_DISABLE_SHARED_MEM.get() {
            counters::start(t.vm);
        }
        // Such a property, as in `-Dcom.sun.management.jmxremote.port=9010`, asks for the agent.
        let mut properties = t.vm.options.properties.iter();
        if properties.any(|(name, _)| name.starts_with("com.sun.management.")) {
            commands::java::call_agent(t, ("startAgent", "()V"), &[])?;
        }
        Ok(())
    })
}

/// The VM so far: it can be watched, and asked what it is doing.
pub fn vm() -> VmBuilder {
    report::install(install(ch11_jit::vm()))
}

fn warn(message: impl Display) {
    _ = writeln!(io::stderr(), "Siphon warning: {message}");
}

/// The program's name and its arguments.
fn java_command(t: &Thread) -> String {
    ch05_natives::jvm::properties::java_command(t).unwrap_or_default().to_string_lossy().into()
}

/// A class's module as the tools name it, such as `java.base@17.0.21`, unless it is unnamed.
fn module_label(class: ClassRef) -> Option<String> {
    let (name, version) = (class.module.name.as_deref()?, class.module.version.lock());
    Some(version.as_ref().map_or(name.into(), |version| format!("{name}@{version}")))
}
