//! # Stop the clock (build, about 15 minutes)
//!
//! `Instant.now()` gets the time from a native method that `libjava.so` hands straight to the VM.
//! Replace the VM's side, so that an unchanged Java program always sees the instant given here.
//! `exports!` lists its functions in a constant called `EXPORTS`, and the VM so far is
//! `ch05_natives::vm()`.
//!
//! The library picks a `second` that it believes is near the present, and asks how many nanoseconds
//! have passed since. If the two are 2^32 seconds or more apart, in either direction, the answer is
//! -1, and the library tries again with a better guess.
//!
//! - Read:  book/src/ch05/libjvm.md
//! - Tests: tests/05_frozen_clock.rs
//! - Run:   cargo learn frozen_clock
//! - Stuck: cargo learn hint frozen_clock

use ch03_runtime::prelude::*;
use ch05_natives::{exports, libjvm};

/// The instant, in seconds and nanoseconds since 1970: half a second after noon on 23 May 1995.
const SECONDS: i64 = 801_230_400;
const NANOSECONDS: i64 = 500_000_000;

exports! {
    /// The nanoseconds from `second` until now, or -1 if that is 2^32 seconds or more either way.
    fn JVM_GetNanoTimeAdjustment(_t, _class: Handle, second: i64) -> i64 {
        Ok(0) // your code goes here
    }
}

/// The VM so far, with its clock stopped.
pub fn vm() -> VmBuilder {
    todo!("put the function in libjvm.so")
}

#[path = "tests/05_frozen_clock.rs"]
mod tests;
