use super::*;
use pretty_assertions::assert_eq;

fn hello() -> Vec<u8> {
    std::fs::read(jdk_samples::root().join("jdk-samples/ch01/Hello.class")).unwrap()
}

/// What a class called `Hello` prints on HotSpot.
fn output(bytes: &[u8]) -> String {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("Hello.class"), bytes).unwrap();
    let mut java = jdk_samples::jdk().tool("java");
    jdk_samples::run(java.arg("-cp").arg(folder.path()).arg("Hello")).text()
}

#[test]
fn hello_can_say_hi() {
    let edited = replace_literal(&hello(), "Hello, world!", "Hi, world!").unwrap();
    assert_eq!(output(&edited), "Hi, world!\n");
}

#[test]
fn the_new_text_may_be_anything() {
    let edited = replace_literal(&hello(), "Hello, world!", "你好 \0 🌍").unwrap();
    assert_eq!(ClassFile::parse(&edited).unwrap().pool.string(13), Ok("你好 \0 🌍"));
}

#[test]
fn a_name_that_shares_the_text_stays_as_it_was() {
    let source =
        r#"class Hello { public static void main(String[] a) { System.out.print("main"); } }"#;
    let bytes = jdk_samples::compile(source).bytes("Hello");
    assert_eq!(output(&replace_literal(&bytes, "main", "still here").unwrap()), "still here");
}

#[test]
fn with_no_such_literal_nothing_changes() {
    assert_eq!(replace_literal(&hello(), "println", "print").unwrap(), hello());
}

#[test]
fn text_that_does_not_fit_is_an_error() {
    assert!(replace_literal(&hello(), "Hello, world!", &"x".repeat(65536)).is_err());
}
