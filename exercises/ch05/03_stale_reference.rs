//! # The object that changed (bug, about 10 minutes)
//!
//! `remember` keeps an object in a C variable, and `recall` returns it, or returns its own argument if
//! nothing has been remembered. But after `remember("milk")`, `recall("nothing")` does not say "milk".
//! No collector is involved: this VM has none.
//!
//! Fix `remember`. It must not keep hold of objects that it has been told to replace.
//!
//! - Read:  book/src/ch05/moving.md
//! - Tests: tests/03_stale_reference.rs
//! - Run:   cargo learn stale_reference
//! - Stuck: cargo learn hint stale_reference

/// The C half of `static native void remember(Object)` and `static native Object recall(Object)`.
pub const C: &str = r#"
#include <jni.h>

static jobject remembered;

JNIEXPORT void JNICALL Java_Main_remember(JNIEnv *env, jclass class, jobject object) {
    remembered = object;
}

JNIEXPORT jobject JNICALL Java_Main_recall(JNIEnv *env, jclass class, jobject otherwise) {
    return remembered != NULL ? remembered : otherwise;
}
"#;

#[path = "tests/03_stale_reference.rs"]
mod tests;
