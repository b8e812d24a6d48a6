//! The step programs, whose output the book shows.

#![allow(clippy::duplicate_mod, reason = "each step is a program, with its own copy of `lab`")]

use jdk_samples::{isolated_output, jdk};

/// Compares what a step prints with its snapshot. On the other JDKs, whose generated code differs,
/// it must still print `expected`.
fn shows(name: &str, expected: &str, step: impl FnOnce()) {
    let text = isolated_output(step).success();
    assert!(text.contains(expected), "{text}");
    if jdk().is_reference() {
        insta::assert_snapshot!(name, text);
    }
}

macro_rules! steps {
    ($($name:ident in $path:literal prints $expected:literal,)*) => {$(
        #[path = $path]
        mod $name;

        #[test]
        fn $name() {
            shows(stringify!($name), $expected, $name::main);
        }
    )*};
}

steps! {
    members in "../../examples/members.rs" prints "String.length: Direct",
    entries in "../../examples/entries.rs" prints "entry 0 given compare: Int(-4)",
    duck in "../../examples/duck.rs" prints "String: 5\njava.util.BitSet: 0\njava.lang.String: 3",
    spun in "../../examples/spun.rs" prints "Adder.lambda$adder$0:(II)I",
    firsts in "../../examples/firsts.rs" prints "lambda               0          0",
}

#[path = "../../examples/sites.rs"]
#[allow(dead_code, reason = "its `main` is not called here")]
mod sites;

#[test]
fn sites_of_greeter() {
    shows("sites_greeter", "LambdaMetafactory.metafactory", || sites::show("Greeter").unwrap());
}

#[test]
fn sites_of_receipt() {
    shows("sites_receipt", "ObjectMethods.bootstrap", || sites::show("Receipt").unwrap());
}
