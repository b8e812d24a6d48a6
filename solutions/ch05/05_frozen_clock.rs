//! Solution: a VM on which it is always the same instant.

use ch03_runtime::prelude::*;
use ch05_natives::{exports, libjvm};

/// The instant, in seconds and nanoseconds since 1970: half a second after noon on 23 May 1995.
const SECONDS: i64 = 801_230_400;
const NANOSECONDS: i64 = 500_000_000;

exports! {
    /// The nanoseconds from `second` until now, or -1 if that is 2^32 seconds or more either way.
    fn JVM_GetNanoTimeAdjustment(_t, _class: Handle, second: i64) -> i64 {
        // SOLUTION
        if SECONDS.abs_diff(second) >= 1 << 32 {
            return Ok(-1);
        }
        Ok((SECONDS - second) * 1_000_000_000 + NANOSECONDS)
        // STARTER
        // Ok(0) // your code goes here
        // END
    }
}

/// The VM so far, with its clock stopped.
pub fn vm() -> VmBuilder {
    // SOLUTION
    libjvm::provide(ch05_natives::vm(), EXPORTS)
    // STARTER
    // todo!("put the function in libjvm.so")
    // END
}

#[path = "../../exercises/ch05/tests/05_frozen_clock.rs"]
mod tests;
