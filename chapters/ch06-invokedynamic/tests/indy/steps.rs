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
    requests in "../../examples/requests.rs" prints "String.length: Direct",
    entries in "../../examples/entries.rs" prints "given compare: Int(-4)",
    duck in "../../examples/duck.rs" prints "String: 5\njava.util.BitSet: 0\njava.lang.String: 3",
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

#[path = "../../examples/generated.rs"]
#[allow(dead_code, reason = "its `main` is not called here")]
mod generated;

#[test]
fn an_adapter_checks_the_type_and_invokes_the_handle() {
    shows("adapter", "MethodHandle.invokeBasic:(I)I", || generated::show("adapter"));
}

#[test]
fn an_entry_links_to_the_member() {
    shows("entry", "MethodHandle.linkToStatic:(ILMemberName;)I", || generated::show("entry"));
}

#[test]
fn a_lambdas_class_calls_its_body() {
    shows("lambda", "Adder.lambda$adder$0:(II)I", || generated::show("lambda"));
}
