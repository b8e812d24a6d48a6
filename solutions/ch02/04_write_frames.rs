//! Solution: doing the compiler's half of verification.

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
    // SOLUTION
    [
        ".frame locals [Ljava/lang/Number;",
        ".frame locals [Ljava/lang/Number; int stack long",
        ".frame stack long",
    ]
    // STARTER
    // [".frame", ".frame", ".frame"]
    // END
}

#[path = "../../exercises/ch02/tests/04_write_frames.rs"]
mod tests;
