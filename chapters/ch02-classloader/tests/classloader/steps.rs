//! The examples and commands whose output the book shows.

use jdk_samples::{Output, jdk, run};

/// Each example is compiled in as a module, and must print its snapshot.
macro_rules! examples {
    ($($name:ident in $path:literal,)*) => {$(
        #[path = $path]
        #[allow(dead_code, reason = "its `main` is not called here")]
        mod $name;

        #[test]
        fn $name() {
            shows(stringify!($name), &$name::report().unwrap());
        }
    )*};
}

examples! {
    find in "../../examples/find.rs",
    delegate in "../../examples/delegate.rs",
    spoof in "../../examples/spoof.rs",
    check in "../../examples/check.rs",
    infer in "../../examples/infer.rs",
    link in "../../examples/link.rs",
}

/// `Object`'s methods, and the library's classes, differ a little between JDKs.
fn shows(name: &str, text: &str) {
    assert!(text.lines().count() >= 3, "{text}");
    if jdk().is_reference() || !matches!(name, "link" | "layout" | "types") {
        insta::assert_snapshot!(name, text);
    }
}

fn command(arguments: &[&str]) -> Output {
    run(jdk().command(env!("CARGO_BIN_EXE_ch02-classloader")).args(arguments))
}

#[test]
fn the_command_shows_library_classes() {
    shows("layout", &command(&["layout", "java.util.LinkedHashMap$Entry"]).success());
    shows("types", &command(&["types", "java.util.ArrayList", "iterator"]).success());
    assert!(
        command(&["tables", "java.lang.Thread"])
            .success()
            .contains("itable for java/lang/Runnable")
    );
    assert!(command(&["verify", "java.lang.String"]).success().starts_with("1 of 1 classes"));
}

#[test]
fn the_command_loads_from_a_class_path() {
    let classes = jdk_samples::compile("class A {} class B extends A {}");
    let log = command(&["--cp", classes.path().to_str().unwrap(), "load", "B"]).success();
    assert!(log.ends_with("app defines B\napp verifies A\napp verifies B\n"), "{log}");
}

#[test]
fn the_command_says_what_is_wrong() {
    for (arguments, complaint) in [
        (&["layout", "Nothing"][..], "java.lang.NoClassDefFoundError: Nothing"),
        (&["verify", "Nothing"], "Nothing: java.lang.NoClassDefFoundError"),
        (&["types", "java.lang.String", "nothing"], "has no method `nothing`"),
        (&["--jdk", "nowhere", "verify"], "--jdk leads to nowhere"),
        (&["--nothing"], "usage:"),
        (&["layout"], "usage:"),
    ] {
        let output = command(arguments);
        assert!(output.code() == Some(1) && output.stderr.contains(complaint), "{output}");
    }
}
