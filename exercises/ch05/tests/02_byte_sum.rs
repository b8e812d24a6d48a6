use super::*;
use jdk_samples::isolated;
use pretty_assertions::assert_eq;

/// The value of a Java expression, or what it threw.
fn evaluate(expression: &str) -> String {
    let java = format!(
        r#"class Main {{
            static native long sum(byte[] bytes, int start, int length);
            static byte[] filled(int length, int value) {{
                byte[] bytes = new byte[length];
                java.util.Arrays.fill(bytes, (byte) value);
                return bytes;
            }}
            static String run() {{
                System.loadLibrary("main");
                try {{ return "" + {expression}; }} catch (Exception e) {{ return e.toString(); }}
            }}
        }}"#
    );
    exercises_ch05::run_with_c(C, &java)
}

#[test]
fn it_adds_the_bytes_that_were_asked_for() {
    isolated(|| assert_eq!(evaluate("sum(new byte[] {1, 2, 4, 8}, 1, 2)"), "6"));
}

#[test]
fn bytes_are_unsigned_and_the_array_may_be_larger_than_the_stack() {
    isolated(|| assert_eq!(evaluate("sum(filled(10_000_001, 255), 1, 10_000_000)"), "2550000000"));
}

#[test]
fn null_is_an_illegal_argument() {
    let expected = "java.lang.IllegalArgumentException: no bytes";
    isolated(|| assert_eq!(evaluate("sum(null, 0, 0)"), expected));
}

#[test]
fn a_range_outside_the_array_throws() {
    isolated(|| {
        let thrown = evaluate("sum(new byte[5000], 1, Integer.MAX_VALUE)");
        assert!(thrown.starts_with("java.lang.ArrayIndexOutOfBoundsException"), "{thrown}");
    });
}
