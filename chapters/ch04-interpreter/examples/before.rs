//! Step 1: asks chapter 3's VM for a Fibonacci number, and then asks this chapter's.

use std::path::PathBuf;

use anyhow::{Context, Result};
use ch02_classloader::ClassPath;
use ch03_runtime::prelude::{VmBuilder, args};

/// What `Fib.fib(30)` comes to on a VM, with the class taken from a folder.
pub fn report(mut vm: VmBuilder, folder: PathBuf) -> Result<String> {
    vm.options.boot_path = ClassPath::new([folder])?;
    // ANCHOR: call
    let answer = ch03_runtime::lab::run(vm, |t| {
        let class = t.boot_class("Fib")?;
        t.invoke_named(class, ("fib", "(I)I"), args![30])
    });
    // ANCHOR_END: call
    Ok(answer.map_or_else(|error| error.to_string(), |answer| format!("{answer:?}")))
}

fn main() -> Result<()> {
    const USAGE: &str = "usage: before FOLDER [--engine], where FOLDER holds Fib.class";
    let folder = std::env::args_os().nth(1).context(USAGE)?;
    let vm = match std::env::args_os().nth(2) {
        None => ch03_runtime::vm(),
        Some(flag) if flag == "--engine" => ch04_interpreter::vm(),
        Some(_) => anyhow::bail!(USAGE),
    };
    println!("{}", report(vm, folder.into())?.trim_end());
    Ok(())
}
