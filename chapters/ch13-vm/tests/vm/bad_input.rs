//! What goes wrong must go wrong as it does on HotSpot: the same message, and the same exit code.

use indoc::indoc;
use jdk_samples::{compile, run};

use crate::SIPHON;
use crate::desk::{Desk, ECHO};

#[test]
fn a_missing_class_or_main() {
    let desk = Desk::with("class Idle {} class Orphan extends Parent {} class Parent {}");
    std::fs::rename(desk.path("Parent.class"), desk.path("Renamed.class")).unwrap();
    for line in ["Absent", "Absent.java", "Idle", "Idle.class", "Orphan"] {
        assert_eq!(desk.agree(line).code(), Some(1));
    }
    desk.both_fail("Renamed", "(wrong name: ");
    desk.both_fail("", "Usage: ");
}

#[test]
fn a_broken_jar() {
    let desk = Desk::with(ECHO);
    desk.write("text.jar", "not a jar");
    desk.jar("--create --file headless.jar Echo.class");
    for jar in ["absent.jar", "text.jar", "headless.jar"] {
        assert_eq!(desk.agree(&format!("-jar {jar}")).code(), Some(1));
    }
}

#[test]
fn a_bad_option() {
    let desk = Desk::with(ECHO);
    let options = [
        "--nonsense",
        "-Xnonsense",
        "-XX:+Zzyzx",
        "-XX:+MaxHeapSize",
        "-XX:PrintFlagsFinal",
        "-XX:MaxJavaStackTraceDepth=deep",
        "-Xmxlots",
        "-Xmx99999999999999999999g",
        "-Xms1.5g",
        "-Xmx1k",
        "-Xms64m -Xmx32m",
        "-Xss2q",
        "-Xverify:some",
        "--patch-module java.base",
        "@absent",
    ];
    for option in options {
        assert_eq!(desk.agree(&format!("{option} Echo")).code(), Some(1));
    }
    desk.both_fail("-cp", "Error: -cp requires class path specification");
    desk.both_fail("-jar", "Error: -jar requires jar file specification");
    desk.both_fail("-Xss1k Echo", "The Java thread stack size specified is too small");
    desk.both_fail("-Xlog:zzyzx Echo", "Invalid tag 'zzyzx' in log selection.");
    desk.both_fail("-Xlog:gc::zzyzx Echo", "Invalid decorator 'zzyzx'.");
    desk.both_fail("-XX:MaxHeepSize=1g Echo", "Did you mean 'MaxHeapSize=<value>'?");
}

#[test]
fn an_option_that_a_program_would_miss_is_refused_by_name() {
    for option in ["-javaagent:a.jar", "-agentlib:jdwp", "-XX:StartFlightRecording", "-Xshare:on"] {
        let output = Desk::empty().siphon(&format!("{option} --version"));
        assert_eq!(output.code(), Some(1));
        assert!(output.stderr.contains(option.trim_start_matches("-XX:")), "{output}");
        assert!(output.stderr.contains("Siphon does not have"), "{output}");
    }
}

#[test]
fn no_jdk_says_what_was_found_and_what_to_install() {
    let desk = Desk::empty();
    desk.write("old/release", "JAVA_VERSION=\"1.8.0_392\"");
    let none = run(desk.command(SIPHON).env_remove("JAVA_HOME").env("PATH", "").arg("Echo"));
    for (output, found) in [(none, "no JDK found"), (desk.siphon("--jdk old Echo"), "is Java 1.8")]
    {
        assert_eq!(output.code(), Some(1));
        assert!(output.stderr.contains(found) && output.stderr.contains("install"), "{output}");
    }
}

#[test]
fn a_too_new_corrupt_or_unverifiable_class() {
    let source = "class Main { public static void main(String[] a) { int i = 0x1234; } }";
    let (desk, good) = (Desk::empty(), compile(source).bytes("Main"));
    let patched = |at: usize, byte| [&good[..at], &[byte], &good[at + 1..]].concat();
    let store = good.windows(4).position(|code| code == [0x11, 0x12, 0x34, 0x3c]).unwrap() + 3;
    desk.write("Main.class", patched(7, 99));
    assert_eq!(desk.agree("Main").code(), Some(1));
    desk.write("Main.class", patched(0, 0));
    desk.both_fail("Main", "java.lang.ClassFormatError: Incompatible magic value 16693950");
    desk.write("Main.class", &good[..good.len() / 2]);
    desk.both_fail("Main", "java.lang.ClassFormatError: Truncated class file");
    desk.write("Main.class", patched(store, 0x4c)); // `astore_1`, of an int
    desk.both_fail("Main", "java.lang.VerifyError: Bad type on operand stack");
}

const GREEDY: &str = indoc! {r#"
    public class Greedy {
        static int recurse(int depth) { return recurse(depth + 1) + 1; }
        static void hoard() { for (Object[] list = null; ; ) list = new Object[] {list, new byte[1000]}; }
        static void exhaust(String what) { if (what.equals("stack")) recurse(0); else hoard(); }
        public static void main(String[] args) {
            for (int round = 0; round < 2; round++) {
                try { exhaust(args[0]); } catch (VirtualMachineError e) { System.out.println(e); }
            }
            exhaust(args[0]);
        }
    }"#};

#[test]
fn endless_recursion_can_be_caught() {
    let output = Desk::with(GREEDY).agree("Greedy stack");
    assert_eq!(output.stdout, "java.lang.StackOverflowError\n".repeat(2));
}

#[test]
fn a_full_heap_can_be_caught() {
    // HotSpot has only a few stack traces to spare, so the last lines may differ.
    let error = "java.lang.OutOfMemoryError: Java heap space\n";
    let expected = format!("{error}{error}Exception in thread \"main\" {error}");
    Desk::with(GREEDY).both_fail("-Xmx16m Greedy heap", &expected);
}
