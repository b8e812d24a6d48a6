//! # A native of your own (build, about 20 minutes)
//!
//! Write, in C, the body of `static native long sum(byte[] bytes, int start, int length)`. It adds up
//! `length` bytes from `start`, each as a number from 0 to 255. The tests compile your C and run it
//! on the VM so far.
//!
//! A null array must throw `IllegalArgumentException("no bytes")`, and a range that is not within the
//! array `ArrayIndexOutOfBoundsException`. The array may be many times larger than the stack.
//!
//! - Read:  book/src/ch05/moving.md
//! - Tests: tests/02_byte_sum.rs
//! - Run:   cargo learn byte_sum
//! - Stuck: cargo learn hint byte_sum

/// The C half of `static native long sum(byte[] bytes, int start, int length)`.
pub const C: &str = r#"
#include <jni.h>

JNIEXPORT jlong JNICALL
Java_Main_sum(JNIEnv *env, jclass class, jbyteArray bytes, jint start, jint length) {
    return -1; /* your code goes here */
}
"#;

#[path = "tests/02_byte_sum.rs"]
mod tests;
