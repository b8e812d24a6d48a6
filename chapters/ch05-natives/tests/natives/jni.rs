//! JNI and the stand-in for `libjvm.so`.

use std::fs;

use ch05_natives::jni::{function_names, symbols};
use indoc::indoc;
use jdk_samples::{compile, jdk};
use pretty_assertions::assert_eq;

use crate::{VM, cc, same_with_c};

#[test]
fn every_function_behaves_as_on_hotspot() {
    assert!(same_with_c("EveryJni", &["overflow"]).contains("java.lang.StackOverflowError"));
}

#[test]
fn the_table_is_in_the_order_of_the_header() {
    let header = fs::read_to_string(jdk().home().join("include/jni.h")).unwrap();
    let (_, rest) = header.split_once("struct JNINativeInterface_ {").unwrap();
    let (table, _) = rest.split_once("};").unwrap();
    let declared = table.split("(JNICALL *").skip(1).map(|it| it.split(')').next().unwrap().trim());
    let declared: Vec<_> = declared.collect();
    assert!(declared.len() >= 230);
    assert_eq!(function_names().take(declared.len()).collect::<Vec<_>>(), declared);
}

#[test]
fn names_are_escaped_unless_that_would_be_ambiguous() {
    let [short, long] = symbols("p/Outer$Inner", "a_é", "([Lq/R;I)V").unwrap();
    assert_eq!(short, "Java_p_Outer_00024Inner_a_1_000e9");
    assert_eq!(long, format!("{short}___3Lq_R_2I"));
    assert_eq!(symbols("p/1x", "f", "()V"), None, "it would be taken for p_x");
}

/// Loads a library whose `Java_Main_f` is this C, calls it, and returns what was printed.
fn call_into(source: &str) -> String {
    let library = cc::library("f", source);
    let classes = compile(indoc! {r#"
        class Main {
            static native void f();
            public static void main(String[] args) {
                try { System.load(args[0]); f(); } catch (Throwable e) { System.out.print(e); }
            }
        }
    "#});
    classes.run_on(VM, &["Main", library.path().join("libf.so").to_str().unwrap()]).success()
}

#[test]
fn an_import_that_we_have_never_heard_of_fails_only_when_it_is_called() {
    // Taking a function's address makes the linker bind it at once, as the JDK's libraries do.
    let printed = call_into(indoc! {"
        void JVM_Unheard(void), JVM_Unused(void);
        void (*const imports[])(void) = {JVM_Unheard, JVM_Unused};
        void Java_Main_f(void) { JVM_Unheard(); }
    "});
    assert_eq!(
        printed,
        "java.lang.UnsupportedOperationException: Siphon does not implement JVM_Unheard"
    );
}

#[test]
fn any_other_missing_import_stops_the_library_from_loading() {
    let printed = call_into("extern int absent; int Java_Main_f(void) { return absent; }");
    assert!(printed.starts_with("java.lang.UnsatisfiedLinkError"), "{printed}");
    assert!(printed.ends_with("undefined symbol: absent"), "{printed}");
}

#[test]
fn formatted_output_says_when_it_does_not_fit() {
    let printed = call_into(indoc! {r#"
        #include <stdio.h>
        int jio_snprintf(char *, size_t, const char *, ...), jio_fprintf(FILE *, const char *, ...);
        void Java_Main_f(void) {
            char wide[32], narrow[4];
            int fits = jio_snprintf(wide, 32, "%d %d %d %d %s %.1f", 1, 2, 3, 4, "five", 6.5);
            int cut = jio_snprintf(narrow, 4, "%d", 1234);
            jio_fprintf(stdout, "%s %d, %s %d", wide, fits, narrow, cut);
            fflush(stdout);
        }
    "#});
    assert_eq!(printed, "1 2 3 4 five 6.5 16, 123 -1");
}
