//! Solution: the least that keeps two threads out of one kitchen.

/// Each thread says that it wants the kitchen, and goes in if the other does not. Thread 0 also
/// leaves a note first, which thread 1 reads if it finds the kitchen wanted.
pub const KITCHEN: &str = concat!(
    "shared note wants0 wants1 in0 in1\n",
    // SOLUTION
    "thread
        note = 1
        fence
        wants0 = 1
        fence
        a = wants1
        if a == 0 {
            in0 = 1
        }
    thread
        wants1 = 1
        fence
        b = wants0
        if b == 0 {
            in1 = 1
        }
        read = note
    ",
    // STARTER
    // "thread
    //     note = 1
    //     wants0 = 1
    //     a = wants1
    //     if a == 0 {
    //         in0 = 1
    //     }
    // thread
    //     wants1 = 1
    //     b = wants0
    //     if b == 0 {
    //         in1 = 1
    //     }
    //     read = note
    // ",
    // END
    "watch in0 in1 b read",
);

#[path = "../../exercises/ch10/tests/01_fences.rs"]
mod tests;
