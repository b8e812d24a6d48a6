#include <jni.h>

JNIEXPORT jint JNICALL Java_Counter_add(JNIEnv *env, jobject self, jint step) {
    jclass class = (*env)->GetObjectClass(env, self);
    jfieldID count = (*env)->GetFieldID(env, class, "count", "I");
    jmethodID changed = (*env)->GetMethodID(env, class, "changed", "(I)V");

    jint now = (*env)->GetIntField(env, self, count) + step;
    (*env)->SetIntField(env, self, count, now);
    (*env)->CallVoidMethod(env, self, changed, now);
    return now;
}
