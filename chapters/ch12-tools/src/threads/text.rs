//! The thread dump, laid out as HotSpot lays it out, because people and their scripts know it.

use std::fmt::Write;
use std::time::SystemTime;

use ch03_runtime::Frame;
use ch03_runtime::prelude::*;
use ch03_runtime::thread::Status;
use ch04_interpreter::launcher::format_time;
use ch05_natives::jvm::thread::{DAEMON, PRIORITY, name_of};
use ch11_jit::COMPILER_THREAD;

use super::{Object, Snapshot, deadlock, id_of, snapshot};
use crate::stats::Stats;
use crate::system::{self, Clock};

/// Every thread's stack, then any deadlocks. It allocates nothing in the heap.
pub fn thread_dump(t: &mut Thread, synchronizers: bool) -> String {
    let synchronizers = synchronizers || crate::PRINT_CONCURRENT_LOCKS.get();
    t.scope(|t| {
        let all = snapshot(t, synchronizers, |_, _| true);
        let now =
            format_time(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(), c"%F %T", false);
        let mode = t.vm.compiler.patience().map_or("interpreted", |_| "mixed");
        let mut page = Page {
            t,
            text: format!("{now}\nFull thread dump Siphon ({} {mode} mode):\n\n", crate::VERSION),
        };
        all.iter().for_each(|thread| page.thread(thread, synchronizers));
        page.other_threads(&all);
        page.deadlocks(&all);
        page.text
    })
}

struct Page<'t> {
    t: &'t Thread,
    text: String,
}

macro_rules! say {
    ($page:expr, $($format:tt)*) => {{
        let line = format!($($format)*);
        _ = writeln!($page.text, "{line}");
    }};
}

impl Page<'_> {
    fn thread(&mut self, it: &Snapshot, synchronizers: bool) {
        let (t, (doing, state)) = (self.t, describe(it.status));
        let daemon = if DAEMON.get(t, it.thread) { " daemon" } else { "" };
        let (name, id, priority) =
            (self.name(it.thread), id_of(t, it.thread), PRIORITY.get(t, it.thread));
        say!(self, "{name} #{id}{daemon} prio={priority} {} {doing}", self.native(it.native_id()));
        say!(self, "   java.lang.Thread.State: {state}");
        self.stack(it);
        if synchronizers {
            say!(self, "\n   Locked ownable synchronizers:");
            it.synchronizers.iter().for_each(|&lock| say!(self, "\t- {}", self.object(lock)));
            if it.synchronizers.is_empty() {
                say!(self, "\t- None");
            }
        }
        self.text.push('\n');
    }

    // ANCHOR: stack
    fn stack(&mut self, it: &Snapshot) {
        for (depth, frame) in it.frames.iter().enumerate() {
            say!(self, "\tat {}", place(*frame));
            if let Some(wanted) = it.wanted.filter(|_| depth == 0) {
                let verb = match it.status {
                    Status::Blocked if is_in_wait(*frame) => "waiting to re-lock in wait()",
                    Status::Blocked => "waiting to lock",
                    Status::Parked | Status::TimedParked => "parking to wait for ",
                    _ => "waiting on",
                };
                say!(self, "\t- {verb} {}", self.object(wanted));
            }
            for (monitor, _) in it.monitors.iter().filter(|held| held.1 == Some(depth)) {
                say!(self, "\t- locked {}", self.object(*monitor));
            }
        }
        // ANCHOR_END: stack
        for (monitor, _) in it.monitors.iter().filter(|held| held.1.is_none()) {
            say!(self, "\t- locked by native code {}", self.object(*monitor));
        }
    }

    /// The threads that run no Java, so that every line of `top -H` has its match.
    fn other_threads(&mut self, all: &[Snapshot]) {
        let compilers = Stats::lock().compilers.threads.clone();
        let java: rustc_hash::FxHashSet<_> = all.iter().map(Snapshot::native_id).collect();
        let tasks = std::fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
        let ids = tasks.filter_map(|task| task.file_name().to_str()?.parse::<u32>().ok());
        for id in ids.filter(|id| !java.contains(id)) {
            let name =
                if compilers.iter().any(|it| it.0 == id) { COMPILER_THREAD } else { "VM Thread" };
            say!(self, "\"{name}\" {}\n", self.native(id));
        }
    }

    fn deadlocks(&mut self, all: &[Snapshot]) {
        let cycles = deadlock::find(self.t, all, true);
        for cycle in &cycles {
            say!(self, "\nFound one Java-level deadlock:\n{}", "=".repeat(29));
            for it in cycle.iter().map(|&index| &all[index]) {
                let Some(Object { handle, address }) = it.wanted else { continue };
                let class = self.t.class_of(handle);
                say!(self, "{}:", self.name(it.thread));
                match it.is_parked() {
                    true => say!(
                        self,
                        "  waiting for ownable synchronizer {address:#018x}, (a {class}),"
                    ),
                    false => {
                        say!(self, "  waiting to lock monitor (object {address:#018x}, a {class}),")
                    }
                }
                say!(self, "  which is held by {}\n", self.name(it.wanted_from));
            }
            say!(self, "Java stack information for the threads listed above:\n{}", "=".repeat(51));
            for it in cycle.iter().map(|&index| &all[index]) {
                say!(self, "{}:", self.name(it.thread));
                self.stack(it);
            }
        }
        match cycles.len() {
            0 => {}
            1 => say!(self, "\nFound 1 deadlock.\n"),
            count => say!(self, "\nFound {count} deadlocks.\n"),
        }
    }

    /// A thread's name. One with a line break in it must not pass for more of the dump.
    fn name(&self, thread: Handle) -> String {
        format!("\"{}\"", name_of(self.t, thread).replace(char::is_control, "\u{fffd}"))
    }

    /// What Linux knows of a thread. HotSpot's `nid` was hexadecimal until JDK 19.
    fn native(&self, id: u32) -> String {
        let cpu = system::cpu_time(id, Clock::Total).unwrap_or_default().as_secs_f64() * 1000.0;
        let nid = if self.t.vm.jdk.feature() < 19 { format!("{id:#x}") } else { id.to_string() };
        format!("cpu={cpu:.2}ms nid={nid}")
    }

    fn object(&self, Object { handle, address }: Object) -> String {
        let object = self.t.object(handle);
        let mirrored = object.mirrored().map_or(String::new(), |class| format!(" for {class}"));
        format!("<{address:#018x}> (a {}{mirrored})", object.class())
    }
}

fn is_in_wait(frame: Frame) -> bool {
    frame.method.is_native() && frame.method.name().starts_with("wait")
}

/// A frame as in a stack trace, with its module inside the brackets.
fn place(frame: Frame) -> String {
    let (text, module) = (frame.to_string(), crate::module_label(frame.method.class));
    module.map_or(text.clone(), |module| text.replacen('(', &format!("({module}/"), 1))
}

/// The last words of a thread's first line, and its `Thread.State`.
fn describe(status: Status) -> (&'static str, &'static str) {
    match status {
        Status::New => ("new", "NEW"),
        Status::Runnable => ("runnable", "RUNNABLE"),
        Status::Blocked => ("waiting for monitor entry", "BLOCKED (on object monitor)"),
        Status::Waiting => ("in Object.wait()", "WAITING (on object monitor)"),
        Status::TimedWaiting => ("in Object.wait()", "TIMED_WAITING (on object monitor)"),
        Status::Parked => ("waiting on condition", "WAITING (parking)"),
        Status::TimedParked => ("waiting on condition", "TIMED_WAITING (parking)"),
        Status::Sleeping => ("waiting on condition", "TIMED_WAITING (sleeping)"),
        Status::Terminated => ("terminated", "TERMINATED"),
    }
}
