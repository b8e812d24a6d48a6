//! What happens when Rust panics. No Java program should be able to cause that, so we say whose
//! fault it is and where the program was, and stop before other threads meet a broken VM.

use std::{panic, process};

use ch03_runtime::Thread;

use super::complain;

const FRAMES_SHOWN: usize = 64;

pub(super) fn install_hook() {
    let print_rust_side = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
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
