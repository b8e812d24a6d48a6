//! Solution: keeping an object from one native call to the next.

/// The C half of `static native void remember(Object)` and `static native Object recall(Object)`.
pub const C: &str = r#"
#include <jni.h>

static jobject remembered;

JNIEXPORT void JNICALL Java_Main_remember(JNIEnv *env, jclass class, jobject object) {
    // SOLUTION
    (*env)->DeleteGlobalRef(env, remembered);
    remembered = (*env)->NewGlobalRef(env, object);
    // STARTER
    // remembered = object;
    // END
}

JNIEXPORT jobject JNICALL Java_Main_recall(JNIEnv *env, jclass class, jobject otherwise) {
    return remembered != NULL ? remembered : otherwise;
}
"#;

#[path = "../../exercises/ch05/tests/03_stale_reference.rs"]
mod tests;
