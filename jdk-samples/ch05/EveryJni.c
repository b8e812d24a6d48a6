/* The C half of EveryJni.java. */
#include <jni.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define JNI(function, ...) (*env)->function(env __VA_OPT__(,) __VA_ARGS__)
#define NATIVE(type, name, ...) \
    JNIEXPORT type JNICALL Java_EveryJni_##name(JNIEnv *env, jclass self, ##__VA_ARGS__)
#define OBJECT "Ljava/lang/Object;"
/* Each primitive type: its name, its letter, its field, and a value that fills its width. */
#define PRIMITIVES(X) \
    X(Boolean, "Z", z, JNI_TRUE) X(Byte, "B", b, -100) X(Char, "C", c, 60000) X(Short, "S", s, -30000) \
    X(Int, "I", i, -2000000000) X(Long, "J", j, -5000000000L) X(Float, "F", f, 1.5f) X(Double, "D", d, 1e100)

static JavaVM *vm;
static jclass every, base;

static void show(JNIEnv *env, jobject what) {
    JNI(CallStaticVoidMethod, every, JNI(GetStaticMethodID, every, "say", "(" OBJECT ")V"), what);
}

static void say(JNIEnv *env, const char *format, ...) {
    char text[400];
    va_list list;
    va_start(list, format);
    vsnprintf(text, sizeof text, format, list);
    va_end(list);
    jstring string = JNI(NewStringUTF, text);
    show(env, string);
    JNI(DeleteLocalRef, string);
}

static void caught(JNIEnv *env) {
    jthrowable exception = JNI(ExceptionOccurred);
    JNI(ExceptionClear);
    show(env, exception);
}

static void java(JNIEnv *env, const char *name) {
    JNI(CallStaticVoidMethod, every, JNI(GetStaticMethodID, every, name, "()V"));
}

JNIEXPORT jint JNICALL JNI_OnLoad(JavaVM *loader, void *reserved) {
    JNIEnv *env;
    vm = loader;
    if ((*vm)->GetEnv(vm, (void **) &env, JNI_VERSION_10) != JNI_OK) return JNI_ERR;
    every = JNI(NewGlobalRef, JNI(FindClass, "EveryJni"));
    base = JNI(NewGlobalRef, JNI(FindClass, "EveryJni$Base"));
    say(env, "version %x", JNI(GetVersion));
    return JNI_VERSION_1_8;
}

/* Calls a function that takes a va_list. */
#define LISTED(name, type, ...) \
    static type name(JNIEnv *env, jobject object, jmethodID method, ...) { \
        va_list list; va_start(list, method); return JNI(__VA_ARGS__, method, list); }
#define LISTS(Type, letter, field, value) \
    LISTED(virtual##Type, double, Call##Type##MethodV, object) \
    LISTED(exact##Type, double, CallNonvirtual##Type##MethodV, object, base) \
    LISTED(static##Type, double, CallStatic##Type##MethodV, base)
PRIMITIVES(LISTS)
LISTED(virtualObject, jobject, CallObjectMethodV, object)
LISTED(exactObject, jobject, CallNonvirtualObjectMethodV, object, base)
LISTED(staticObject, jobject, CallStaticObjectMethodV, base)
LISTED(virtualVoid, void, CallVoidMethodV, object)
LISTED(exactVoid, void, CallNonvirtualVoidMethodV, object, base)
LISTED(staticVoid, void, CallStaticVoidMethodV, every)
LISTED(newObject, jobject, NewObjectV, base)

#define NINE_WAYS(report, Type, descriptor, field, value) { \
    jmethodID m = JNI(GetMethodID, base, "m", descriptor); \
    jmethodID sm = JNI(GetStaticMethodID, base, "sm", descriptor); \
    jvalue array[] = {{.field = value}}; \
    report(JNI(Call##Type##Method, object, m, value)); \
    report(virtual##Type(env, object, m, value)); \
    report(JNI(Call##Type##MethodA, object, m, array)); \
    report(JNI(CallNonvirtual##Type##Method, object, base, m, value)); \
    report(exact##Type(env, object, m, value)); \
    report(JNI(CallNonvirtual##Type##MethodA, object, base, m, array)); \
    report(JNI(CallStatic##Type##Method, base, sm, value)); \
    report(static##Type(env, object, sm, value)); \
    report(JNI(CallStatic##Type##MethodA, base, sm, array)); }
#define NUMBER(result) say(env, "%.12g", (double) (result))
#define SHOW(result) show(env, result)
#define CALLS(Type, letter, field, value) NINE_WAYS(NUMBER, Type, "(" letter ")" letter, field, value)

NATIVE(void, calls, jobject object) {
    jstring text = JNI(NewStringUTF, "text");
    PRIMITIVES(CALLS)
    NINE_WAYS(SHOW, Object, "(" OBJECT ")" OBJECT, l, text)
    NINE_WAYS((void), Void, "()V", i, 0)

    jmethodID constructor = JNI(GetMethodID, base, "<init>", "(IF" OBJECT ")V");
    show(env, JNI(NewObject, base, constructor, 1, 2.5f, text));
    show(env, newObject(env, NULL, constructor, 3, 4.5f, NULL));
    show(env, JNI(NewObjectA, base, constructor, (jvalue[]) {{.i = 5}, {.f = 6.5f}, {.l = text}}));
    show(env, JNI(AllocObject, base));
    jclass greeter = JNI(FindClass, "EveryJni$Greeter"), derived = JNI(GetObjectClass, object);
    show(env, JNI(CallObjectMethod, object, JNI(GetMethodID, greeter, "greet", "()Ljava/lang/String;")));
    show(env, JNI(CallObjectMethod, object, JNI(GetMethodID, derived, "greet", "()Ljava/lang/String;")));
    JNI(AllocObject, greeter), caught(env);
    JNI(CallVoidMethod, NULL, JNI(GetMethodID, base, "m", "()V")), caught(env);
}

#define FIELD(report, Type, letter, field, value) { \
    jfieldID own = JNI(GetFieldID, class, #field, letter); \
    jfieldID shared = JNI(GetStaticFieldID, class, "s" #field, letter); \
    JNI(Set##Type##Field, object, own, value); \
    JNI(SetStatic##Type##Field, class, shared, value); \
    report(JNI(Get##Type##Field, object, own)); \
    report(JNI(GetStatic##Type##Field, class, shared)); }
#define FIELDS(...) FIELD(NUMBER, __VA_ARGS__)

NATIVE(void, fields, jobject object) {
    jclass class = JNI(GetObjectClass, object);
    PRIMITIVES(FIELDS)
    FIELD(SHOW, Object, OBJECT, l, self)
    show(env, object);
    JNI(GetFieldID, class, "si", "I"), caught(env);
    JNI(GetStaticFieldID, class, "i", "I"), caught(env);
    JNI(GetFieldID, class, "i", "J"), caught(env);
}

NATIVE(void, classes, jbyteArray file, jobject method, jobject field) {
    jclass derived = JNI(FindClass, "EveryJni$Derived"), greeter = JNI(FindClass, "EveryJni$Greeter");
    show(env, JNI(FindClass, "EveryJni$Late"));
    show(env, JNI(FindClass, "[[LEveryJni;"));
    JNI(FindClass, "no/Such"), caught(env);
    JNI(FindClass, "java.lang.String"), caught(env);
    show(env, JNI(GetSuperclass, derived));
    show(env, JNI(GetSuperclass, greeter));
    show(env, JNI(GetModule, JNI(FindClass, "java/lang/String")));
    say(env, "%d %d", JNI(IsAssignableFrom, derived, greeter), JNI(IsAssignableFrom, base, derived));
    say(env, "%d %d", JNI(IsInstanceOf, NULL, base), JNI(IsInstanceOf, file, base));
    JNI(GetMethodID, base, "sm", "()V"), caught(env);
    JNI(GetStaticMethodID, base, "m", "()V"), caught(env);
    JNI(GetMethodID, derived, "<init>", "(IF" OBJECT ")V"), caught(env);

    jmethodID id = JNI(FromReflectedMethod, method);
    NUMBER(JNI(CallStaticIntMethod, base, id, 7));
    show(env, JNI(ToReflectedMethod, base, id, JNI_TRUE));
    show(env, JNI(ToReflectedMethod, base, JNI(GetMethodID, base, "<init>", "()V"), JNI_FALSE));
    show(env, JNI(ToReflectedField, base, JNI(FromReflectedField, field), JNI_FALSE));

    jbyte *bytes = JNI(GetByteArrayElements, file, NULL);
    show(env, JNI(DefineClass, "EveryJni$Defined", NULL, bytes, JNI(GetArrayLength, file)));
    JNI(DefineClass, NULL, NULL, bytes, 20), caught(env);
    JNI(ReleaseByteArrayElements, file, bytes, JNI_ABORT);
#ifdef JNI_VERSION_21
    NUMBER(JNI(IsVirtualThread, file));
#endif
}

NATIVE(void, strings, jstring text) {
    jsize length = JNI(GetStringLength, text);
    const char *utf = JNI(GetStringUTFChars, text, NULL);
    say(env, "%s %d %d %zu", utf, length, JNI(GetStringUTFLength, text), strlen(utf));
    JNI(ReleaseStringUTFChars, text, utf);
    const jchar *chars = JNI(GetStringChars, text, NULL);
    show(env, JNI(NewString, chars, length));
    JNI(ReleaseStringChars, text, chars);
    chars = JNI(GetStringCritical, text, NULL);
    jchar units[2] = {chars[length - 1]};
    JNI(ReleaseStringCritical, text, chars);
    JNI(GetStringRegion, text, 1, 1, units + 1);
    show(env, JNI(NewString, units, 2));
    char part[16];
    JNI(GetStringUTFRegion, text, 1, 3, part);
    say(env, "%s", part);
    JNI(GetStringRegion, text, length, 1, units), caught(env);
    JNI(GetStringUTFRegion, text, -1, 1, part), caught(env);
    show(env, JNI(NewString, NULL, 0));
#ifdef JNI_VERSION_24
    NUMBER(JNI(GetStringUTFLengthAsLong, text));
#endif
}

#define ARRAYS(Type, letter, field, value) { \
    jarray array = JNI(New##Type##Array, 4); \
    typeof(((jvalue *) 0)->field) one = value, back[2], *copy; \
    JNI(Set##Type##ArrayRegion, array, 3, 1, &one); \
    JNI(Get##Type##ArrayRegion, array, 2, 2, back); \
    say(env, "%g %g", (double) back[0], (double) back[1]); \
    copy = JNI(Get##Type##ArrayElements, array, NULL); \
    java(env, "churn"); \
    copy[0] = copy[3], JNI(Release##Type##ArrayElements, array, copy, JNI_COMMIT); \
    copy[1] = copy[3], JNI(Release##Type##ArrayElements, array, copy, JNI_ABORT); \
    copy = JNI(Get##Type##ArrayElements, array, NULL); \
    copy[2] = copy[0], JNI(Release##Type##ArrayElements, array, copy, 0); \
    show(env, array); \
    JNI(Get##Type##ArrayRegion, array, 3, 2, back), caught(env); }

NATIVE(void, arrays) {
    PRIMITIVES(ARRAYS)
    jintArray from = JNI(NewIntArray, 2), to = JNI(NewIntArray, 2);
    JNI(SetIntArrayRegion, from, 0, 2, (jint[]) {7, 8});
    jint *source = JNI(GetPrimitiveArrayCritical, from, NULL);
    jint *target = JNI(GetPrimitiveArrayCritical, to, NULL);
    target[0] = source[1];
    JNI(ReleasePrimitiveArrayCritical, to, target, 0);
    JNI(ReleasePrimitiveArrayCritical, from, source, JNI_ABORT);
    show(env, to);
    JNI(SetIntArrayRegion, to, 2, 0, NULL);
    JNI(SetIntArrayRegion, to, 1, 0x7fffffff, NULL), caught(env);
    JNI(NewIntArray, -1), caught(env);

    jarray strings = JNI(NewObjectArray, 2, JNI(FindClass, "java/lang/String"), JNI(NewStringUTF, "s"));
    JNI(SetObjectArrayElement, strings, 0, NULL);
    show(env, strings);
    show(env, JNI(GetObjectArrayElement, strings, 1));
    JNI(GetObjectArrayElement, strings, 2), caught(env);
    JNI(SetObjectArrayElement, strings, 0, to), caught(env);
}

NATIVE(void, references, jobject object) {
    jobject global = JNI(NewGlobalRef, object), weak = JNI(NewWeakGlobalRef, object);
    jobject local = JNI(NewLocalRef, global);
    jobject all[] = {self, local, global, weak};
    for (int i = 0; i < 4; i++) NUMBER(JNI(GetObjectRefType, all[i]));
    JNI(DeleteLocalRef, object);
    JNI(DeleteLocalRef, local);
    java(env, "churn");
    show(env, weak);
    NUMBER(JNI(IsSameObject, weak, global));
    JNI(DeleteGlobalRef, global);
    JNI(DeleteWeakGlobalRef, weak);
    say(env, "%d %d", JNI(NewGlobalRef, NULL) == NULL, JNI(NewLocalRef, NULL) == NULL);

    say(env, "%d %d", JNI(EnsureLocalCapacity, 100), JNI(EnsureLocalCapacity, -1));
    JNI(PushLocalFrame, 4);
    JNI(NewStringUTF, "dropped");
    JNI(PushLocalFrame, 4);
    jobject kept = JNI(PopLocalFrame, JNI(PopLocalFrame, JNI(NewStringUTF, "kept")));
    for (int i = 0; i < 100; i++) JNI(DeleteLocalRef, JNI(NewStringUTF, "passing"));
    show(env, kept);
}

NATIVE(void, exceptions) {
    jclass io = JNI(FindClass, "java/io/IOException");
    NUMBER(JNI(ExceptionCheck));
    java(env, "fail");
    jboolean pending = JNI(ExceptionCheck);
    jthrowable exception = JNI(ExceptionOccurred);
    JNI(ExceptionDescribe);
    say(env, "%d %d", pending, JNI(ExceptionCheck));
    JNI(Throw, exception), caught(env);
    JNI(ThrowNew, io, NULL), caught(env);
    JNI(ThrowNew, io, "from C");
}

static void *visitor(void *lock) {
    JNIEnv *env, *again;
    jint before = (*vm)->GetEnv(vm, (void **) &env, JNI_VERSION_1_8);
    (*vm)->AttachCurrentThreadAsDaemon(vm, (void **) &env, NULL);
    java(env, "describeThread");
    (*vm)->DetachCurrentThread(vm);

    (*vm)->AttachCurrentThread(vm, (void **) &env, &(JavaVMAttachArgs) {JNI_VERSION_1_8, "visitor"});
    (*vm)->AttachCurrentThread(vm, (void **) &again, NULL);
    java(env, "describeThread");
    show(env, JNI(FindClass, "EveryJni$Base"));
    say(env, "%d %d %d", before, env == again, JNI(MonitorEnter, lock));
    java(env, "churn");
    (*vm)->DetachCurrentThread(vm);
    return NULL;
}

NATIVE(void, threads, jobject lock) {
    JavaVM *own, *created;
    jsize count;
    void *unused;
    JNI(GetJavaVM, &own);
    JNI_GetCreatedJavaVMs(&created, 1, &count);
    say(env, "%d %d %d", own == vm, created == vm, count);
    say(env, "%d %d", (*vm)->GetEnv(vm, &unused, 0x10003), (*vm)->DetachCurrentThread(vm));
    NUMBER(JNI(MonitorEnter, lock));
    NUMBER(JNI(MonitorExit, lock));
    jint status = JNI(MonitorExit, lock);
    caught(env);
    NUMBER(status);
    pthread_t thread;
    pthread_create(&thread, NULL, visitor, JNI(NewGlobalRef, lock));
    pthread_join(thread, NULL);
}

NATIVE(jobject, buffers, jobject direct, jobject heap) {
    static char memory[] = {1, 2, 3};
    char *address = JNI(GetDirectBufferAddress, direct);
    say(env, "%d %ld", address[1], JNI(GetDirectBufferCapacity, direct));
    say(env, "%p %ld", JNI(GetDirectBufferAddress, heap), JNI(GetDirectBufferCapacity, heap));
    return JNI(NewDirectByteBuffer, memory, sizeof memory);
}

NATIVE(void, passCrowd, jbyte a, jfloat b, jchar c, jdouble d, jshort e, jfloat f, jint g, jdouble h,
       jlong i, jfloat j, jobject k, jdouble l, jboolean m, jfloat n, jint o, jdouble p, jfloat q,
       jlong r, jdouble s) {
    jmethodID crowd = JNI(GetStaticMethodID, self, "crowd", "(BFCDSFIDJF" OBJECT "DZFIDFJD)V");
    JNI(CallStaticVoidMethod, self, crowd, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s);
    staticVoid(env, NULL, crowd, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s);
}

static jint one(void) { return 1; }
static jint two(void) { return 2; }
NATIVE(jint, rebound) { return 0; }

NATIVE(void, rebind, jint to) {
    if (to > 0) JNI(RegisterNatives, self, &(JNINativeMethod) {"rebound", "()I", to == 1 ? one : two}, 1);
    if (to == 0) JNI(UnregisterNatives, self);
    if (to < 0) {
        JNI(RegisterNatives, self, &(JNINativeMethod) {"churn", "()V", one}, 1), caught(env);
        JNI(RegisterNatives, self, &(JNINativeMethod) {"rebound", "()J", one}, 1), caught(env);
    }
}

NATIVE(jint, overloaded__I, jint x) { return x + 10; }
NATIVE(jint, overloaded___3Ljava_lang_String_2J, jarray x, jlong y) { return x ? 0 : y + 20; }
NATIVE(jboolean, h_000e9llo_1_00024) { JNI(DeleteLocalRef, self); return JNI_TRUE; }

/* C leaves the bits above a small result as they happen to be. */
NATIVE(jlong, dirtyBoolean) { return 0x7700; }
NATIVE(jlong, dirtyByte) { return 0x1234567890; }
NATIVE(jlong, dirtyChar) { return 0x123456f890; }
NATIVE(jlong, dirtyShort) { return 0x123456f890; }

NATIVE(jint, recurse, jint depth) {
    jmethodID again = JNI(GetStaticMethodID, self, "recurse", "(I)I");
    return depth == 0 ? 0 : 1 + JNI(CallStaticIntMethod, self, again, depth - 1);
}
