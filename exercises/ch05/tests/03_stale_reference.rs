use super::*;
use jdk_samples::isolated;
use pretty_assertions::assert_eq;

/// Runs some Java statements, then returns `recall("nothing")`.
fn recall_after(statements: &str) -> String {
    let java = format!(
        r#"class Main {{
            static native void remember(Object object);
            static native Object recall(Object otherwise);
            static native int slot();
            static String run() {{
                System.loadLibrary("main");
                {statements}
                return "" + recall("nothing");
            }}
        }}"#
    );
    // The VM reuses the slot of a deleted global reference, so a leak shows as a new address.
    let probe = "JNIEXPORT jint Java_Main_slot(JNIEnv *env, jclass class) {
        jobject probe = (*env)->NewGlobalRef(env, class);
        (*env)->DeleteGlobalRef(env, probe);
        return (jlong) probe;
    }";
    exercises_ch05::run_with_c(&format!("{C}{probe}"), &java)
}

#[test]
fn at_first_there_is_nothing() {
    isolated(|| assert_eq!(recall_after(""), "nothing"));
}

#[test]
fn it_recalls_what_it_was_given() {
    isolated(|| assert_eq!(recall_after(r#"remember("milk");"#), "milk"));
}

#[test]
fn it_lets_go_of_what_it_had_before() {
    let statements = r#"
        String eggs = "eggs";
        remember("milk");
        int before = slot();
        for (int i = 0; i < 1000; i++) remember(eggs);
        if (slot() != before) return "a leak";"#;
    isolated(|| assert_eq!(recall_after(statements), "eggs"));
}
