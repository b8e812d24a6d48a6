//! Method handles and call sites, in Java programs and in bytecode that javac would not write.

mod bytecode;
mod steps;

use ch03_runtime::{Handle, args};
use jdk_samples::{check_samples, isolated_output, sample};

const VM: &str = env!("CARGO_BIN_EXE_ch06-invokedynamic");

#[path = "../../examples/lab/mod.rs"]
mod lab;

#[test]
fn the_samples_run_as_on_hotspot() {
    check_samples(VM, |sample| sample.name().starts_with("ch06/"));
}

#[test]
fn the_opening_program_needs_this_chapter() {
    let output = isolated_output(|| {
        let classes = sample("ch06/Greeter").classes();
        let trace = lab::boot(ch05_natives::vm(), Some(&classes), |t| {
            let class = lab::load(t, "Greeter")?;
            let main = ("main", "([Ljava/lang/String;)V");
            assert!(t.invoke_named(class, main, args![Handle::NULL]).is_err());
            Ok(t.describe(t.catch()))
        });
        print!("Exception in thread \"main\" {trace}");
    });
    insta::assert_snapshot!("before", output.success());
    sample("ch06/Greeter").check_on(VM);
}
