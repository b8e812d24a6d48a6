//! A process of its own for one test.
//!
//! The JDK's C code caches IDs in statics, so a process can boot only one VM. A test that needs one
//! runs its own binary again, asking for that test alone, and the child runs the body.

use std::cell::Cell;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::process::{self, Command};
use std::time::Duration;
use std::{env, thread};

use crate::{Output, TIMEOUT, run_within};

/// Set in the child.
const CHILD: &str = "SIPHON_ISOLATED_TEST";

/// Separates the test harness's own output from the body's.
const MARKER: &str = "\n--- isolated test starts\n";

/// Runs `body` in a child process, and fails the test if it panics, crashes or hangs.
///
/// Call it once, as the first thing that a `#[test]` does: what comes before runs in both processes.
#[track_caller]
pub fn isolated(body: impl FnOnce()) {
    isolated_within(TIMEOUT, body);
}

/// Like [`isolated`], with a timeout of your own.
#[track_caller]
pub fn isolated_within(timeout: Duration, body: impl FnOnce()) {
    in_child(timeout, body).success();
}

/// Like [`isolated`], but returns what `body` and the VM printed and how the child ended.
pub fn isolated_output(body: impl FnOnce()) -> Output {
    in_child(TIMEOUT, body)
}

fn in_child(timeout: Duration, body: impl FnOnce()) -> Output {
    thread_local!(static CALLED: Cell<bool> = const { Cell::new(false) });
    assert!(!CALLED.replace(true), "a test can isolate only one body");

    // The harness names each thread after the test that it runs.
    let test = thread::current().name().unwrap_or_default().to_owned();
    if env::var_os(CHILD).is_some_and(|isolated| isolated == *test) {
        print!("{MARKER}");
        let passed = panic::catch_unwind(AssertUnwindSafe(body)).is_ok();
        let flushed = io::stdout().flush().is_ok();
        process::exit(if passed && flushed { 0 } else { 101 });
    }

    let mut command = Command::new(env::current_exe().expect("the path of this test binary"));
    command.args([&test, "--exact", "--nocapture", "--include-ignored"]).env(CHILD, &test);
    let mut output = run_within(&mut command, timeout);
    let Some((_, printed)) = output.stdout.split_once(MARKER) else {
        panic!("the child never reached the body; is `{test}` a #[test]?\n{output}");
    };
    output.stdout = printed.to_owned();
    output
}
