//! JNI under a collector that moves objects, which chapter 5 does not yet have.

#[path = "../../../ch05-natives/tests/natives/cc.rs"]
mod cc;

use std::path::Path;

use jdk_samples::{Classes, compile, full, jdk, sample};
use pretty_assertions::assert_eq;

use crate::SIPHON;

fn assert_as_on_hotspot(classes: &Classes, main: &str, c: &str, flags: &[&str]) {
    let library = cc::library(main, c);
    let path = format!("-Djava.library.path={}", library.path().display());
    let run = |vm: &Path, flags: &[&str]| {
        let rest = [&path, "--enable-native-access=ALL-UNNAMED", main];
        classes.run_on(vm, &[flags, &rest].concat()).success()
    };
    assert_eq!(run(SIPHON.as_ref(), flags), run(&jdk().java(), &[]));
}

#[test]
fn every_function_survives_constant_collection() {
    let interval = if full() { "-XX:GCALotInterval=13" } else { "-XX:GCALotInterval=499" };
    let c = include_str!("../../../../jdk-samples/ch05/EveryJni.c");
    let classes = sample("ch05/EveryJni").classes();
    assert_as_on_hotspot(&classes, "EveryJni", c, &["-XX:+GCALot", interval]);
}

#[test]
fn weak_references_are_cleared_and_borrowed_arrays_stay_still() {
    let classes = compile(
        r#"class Main {
            static native boolean isCleared();
            static native void increment(int[] array);
            static volatile boolean done;
            public static void main(String[] args) throws Exception {
                System.loadLibrary("Main");
                System.out.println(isCleared());
                Thread collector = new Thread(() -> { while (!done) System.gc(); });
                collector.start();
                int[] array = new int[1];
                for (int i = 0; i < 20; i++) increment(array);
                done = true;
                System.out.println(array[0]);
            }
        }"#,
    );
    let c = r#"
        #include <jni.h>
        #include <unistd.h>
        jboolean Java_Main_isCleared(JNIEnv *env) {
            jobject local = (*env)->NewIntArray(env, 1), weak = (*env)->NewWeakGlobalRef(env, local);
            (*env)->DeleteLocalRef(env, local);
            jclass system = (*env)->FindClass(env, "java/lang/System");
            jmethodID gc = (*env)->GetStaticMethodID(env, system, "gc", "()V");
            (*env)->CallStaticVoidMethod(env, system, gc);
            return (*env)->IsSameObject(env, weak, NULL);
        }
        void Java_Main_increment(JNIEnv *env, jclass class, jarray array) {
            jint *first = (*env)->GetPrimitiveArrayCritical(env, array, NULL);
            usleep(1000);
            ++*first;
            (*env)->ReleasePrimitiveArrayCritical(env, array, first, 0);
        }"#;
    assert_as_on_hotspot(&classes, "Main", c, &[]);
}

#[test]
fn the_foreign_linker_passes_every_shape_of_argument_both_ways() {
    if jdk().feature() >= 22 {
        let c = include_str!("../../../../jdk-samples/ch13/Shapes.c");
        let flags = ["-XX:+GCALot", "-XX:GCALotInterval=4999"];
        assert_as_on_hotspot(&sample("ch13/Shapes").classes(), "Shapes", c, &flags);
    }
}
