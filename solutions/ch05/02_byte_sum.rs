//! Solution: a native method that reads part of an array, and throws.

/// The C half of `static native long sum(byte[] bytes, int start, int length)`.
pub const C: &str = r#"
#include <jni.h>

JNIEXPORT jlong JNICALL
Java_Main_sum(JNIEnv *env, jclass class, jbyteArray bytes, jint start, jint length) {
    // SOLUTION
    if (bytes == NULL) {
        jclass error = (*env)->FindClass(env, "java/lang/IllegalArgumentException");
        if (error != NULL) (*env)->ThrowNew(env, error, "no bytes");
        return 0;
    }
    jlong sum = 0;
    do {
        jbyte chunk[1024];
        jint count = length < 1024 ? length : 1024;
        (*env)->GetByteArrayRegion(env, bytes, start, count, chunk);
        if ((*env)->ExceptionCheck(env)) return 0;
        for (jint i = 0; i < count; i++) sum += (unsigned char) chunk[i];
        start += count;
        length -= count;
    } while (length > 0);
    return sum;
    // STARTER
    // return -1; /* your code goes here */
    // END
}
"#;

#[path = "../../exercises/ch05/tests/02_byte_sum.rs"]
mod tests;
