#include <jni.h>
#include <stdio.h>

// ANCHOR: c
JNIEXPORT void JNICALL Java_Sandwich_c(JNIEnv *env, jclass class, jint layers) {
    jmethodID java = (*env)->GetStaticMethodID(env, class, "java", "(I)V");
    (*env)->CallStaticVoidMethod(env, class, java, layers);
    printf("C goes on, and an exception is pending: %d\n", (*env)->ExceptionCheck(env));
    fflush(stdout);
}
// ANCHOR_END: c
