//! What happens when Rust panics. No Java program should be able to cause that, so we say whose
//! fault it is and where the program was, and stop before other threads meet a broken VM.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::process;

use ch03_runtime::Thread;

use super::complain;

const FRAMES_SHOWN: usize = 64;

thread_local! {
    static IS_CONTAINED: Cell<bool> = const { Cell::new(false) };
}

/// Runs work that changes nothing in the VM, and that the program can do without. If that panics,
/// the program goes on, and we return the message.
pub fn contain<R>(work: impl FnOnce() -> R) -> Result<R, String> {
    IS_CONTAINED.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CONTAINED.set(false);
    outcome.map_err(|payload| {
        let owned = payload.downcast_ref::<String>().map(String::as_str);
        format!("bug in Siphon: {}", owned.or(payload.downcast_ref().copied()).unwrap_or("a panic"))
    })
}

pub(super) fn install_hook() {
    let print_rust_side = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if IS_CONTAINED.get() {
            return;
        }
        print_rust_side(info);
        complain("\nThis is a bug in Siphon, not in your program. Please report it.");
        // SAFETY: the thread is this one's own, and the code that had it will never go on.
        if let Some(t) = unsafe { Thread::current().as_ref() } {
            complain("The Java stack:");
            for frame in t.frames().iter().take(FRAMES_SHOWN) {
                complain(format_args!("\tat {frame}"));
            }
        }
        process::abort();
    }));
}
