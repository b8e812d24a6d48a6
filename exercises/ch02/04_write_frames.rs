//! # Write the stack map (build, about 20 minutes)
//!
//! The method in `SUM` is correct, but its three stack map frames are blank. Fill them in, so that it
//! passes our verifier and then runs on your JDK. Leave the instructions as they are.
//!
//! A frame is written `.frame locals TYPE... stack TYPE...`, and either part may be left out. A type
//! is `int`, `long`, `top`, a class such as `java/lang/String`, or an array such as
//! `[Ljava/lang/String;`. A `long` is written once.
//!
//! - Read:  book/src/ch02/stack-maps.md
//! - Tests: tests/04_write_frames.rs
//! - Run:   cargo learn write_frames
//! - Stuck: cargo learn hint write_frames

/// `sum` adds up an array of `Long`s or, if that is null, an array that holds the `Integer` 7.
/// Each `{}` is a place where paths meet.
pub const SUM: &str = "
    .method public static sum([Ljava/lang/Long;)J
        aload_0
        ifnonnull start
        iconst_1
        anewarray java/lang/Integer
        dup
        iconst_0
        bipush 7
        invokestatic java/lang/Integer/valueOf(I)Ljava/lang/Integer;
        aastore
        astore_0
    start: {}
        lconst_0
        iconst_0
        istore_1
    test: {}
        iload_1
        aload_0
        arraylength
        if_icmpge done
        aload_0
        iload_1
        aaload
        invokevirtual java/lang/Number/longValue()J
        ladd
        iinc 1 1
        goto test
    done: {}
        lreturn
    .end method";

/// The stack map frames at `start`, `test` and `done`, such as `.frame locals int stack float`.
pub fn frames() -> [&'static str; 3] {
    [".frame", ".frame", ".frame"]
}

#[path = "tests/04_write_frames.rs"]
mod tests;
