//! Step 3: watches the method references in `Fib`'s pool being resolved, as the code reaches them.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Context;
use ch02_classloader::ClassPath;
use ch03_runtime::class::Resolved;
use ch03_runtime::prelude::*;

fn show(class: ClassRef, when: &str, out: &mut String) {
    let pool = &class.file().expect("Fib has a class file").pool;
    _ = writeln!(out, "{when}");
    for (index, member) in pool.indexes().filter_map(|it| Some((it, pool.member_ref(it).ok()?))) {
        let state = match class.pool.get(index) {
            Some(Resolved::Method(_)) => "a pointer to the method",
            _ => "only a name",
        };
        let name = format!("{}.{}", member.class, member.name);
        _ = writeln!(out, "  #{index:<3}{name:25}{state}");
    }
}

/// The pool after each of two calls, with the class taken from a folder.
pub fn report(folder: PathBuf) -> anyhow::Result<String> {
    let mut vm = ch04_interpreter::vm();
    vm.options.boot_path = ClassPath::new([folder])?;
    let report = ch03_runtime::lab::run(vm, |t| {
        let mut out = String::new();
        // ANCHOR: calls
        let class = t.boot_class("Fib")?;
        for n in [1, 2] {
            t.invoke_named(class, ("fib", "(I)I"), args![n])?;
            show(class, &format!("after fib({n})"), &mut out);
        }
        // ANCHOR_END: calls
        Ok(out)
    });
    report.map_err(|error| anyhow::anyhow!("{error}"))
}

fn main() -> anyhow::Result<()> {
    let folder = std::env::args_os().nth(1);
    print!("{}", report(folder.context("usage: resolve FOLDER, which holds Fib.class")?.into())?);
    Ok(())
}
