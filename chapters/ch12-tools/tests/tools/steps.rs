//! The step programs of the first lessons, whose output the book shows.

#[path = "../../examples"]
#[allow(dead_code, reason = "each is a program of its own")]
pub mod step {
    pub mod entry;
    pub mod knock;
}

#[test]
fn one_counter_as_bytes() {
    insta::assert_snapshot!("entry", jdk_samples::isolated_output(step::entry::main).success());
}
