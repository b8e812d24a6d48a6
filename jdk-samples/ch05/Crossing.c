#include <jni.h>

JNIEXPORT void JNICALL Java_Crossing_empty(JNIEnv *env, jclass class) {}

JNIEXPORT void JNICALL Java_Crossing_readField(JNIEnv *env, jobject self, jint times) {
    jfieldID field = (*env)->GetFieldID(env, (*env)->GetObjectClass(env, self), "field", "I");
    while (times--) (*env)->GetIntField(env, self, field);
}

JNIEXPORT void JNICALL Java_Crossing_callJava(JNIEnv *env, jclass class, jint times) {
    jmethodID java = (*env)->GetStaticMethodID(env, class, "java", "()V");
    while (times--) (*env)->CallStaticVoidMethod(env, class, java);
}

JNIEXPORT void JNICALL Java_Crossing_copy(JNIEnv *env, jclass class, jarray array, jint times) {
    while (times--) {
        jbyte *bytes = (*env)->GetByteArrayElements(env, array, NULL);
        bytes[0]++;
        (*env)->ReleaseByteArrayElements(env, array, bytes, 0);
    }
}

JNIEXPORT void JNICALL Java_Crossing_inPlace(JNIEnv *env, jclass class, jarray array, jint times) {
    while (times--) {
        jbyte *bytes = (*env)->GetPrimitiveArrayCritical(env, array, NULL);
        bytes[0]++;
        (*env)->ReleasePrimitiveArrayCritical(env, array, bytes, 0);
    }
}
