//! Solution: a young generation that fits its server.

use ch08_gc_algorithms::{NEW_SIZE, SURVIVOR_RATIO};

/// Sets the flags. The collector is Serial, and the heap is fixed at 64 MB.
pub fn tune() {
    // SOLUTION
    NEW_SIZE.set(32 << 20);
    SURVIVOR_RATIO.set(2);
    // STARTER
    // NEW_SIZE.set(16 << 20); // -Xmn16m
    // SURVIVOR_RATIO.set(8); // -XX:SurvivorRatio=8
    // END
}

#[path = "../../exercises/ch09/tests/04_tune_a_server.rs"]
mod tests;
