#include <jni.h>

// ANCHOR: watch
static jweak watched;

JNIEXPORT void JNICALL Java_Watcher_watch(JNIEnv *env, jclass class, jobject object) {
    watched = (*env)->NewWeakGlobalRef(env, object);
}

JNIEXPORT jboolean JNICALL Java_Watcher_isGone(JNIEnv *env, jclass class) {
    return (*env)->IsSameObject(env, watched, NULL);
}
// ANCHOR_END: watch
