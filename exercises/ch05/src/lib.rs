//! What chapter 5's exercises share: a way to run Java, and C, on the VM so far.

#[path = "../../../chapters/ch05-natives/tests/natives/cc.rs"]
mod cc;

use ch03_runtime::prelude::*;
use jdk_samples::compile_files;

static SYSTEM_LOADER: KnownMethod =
    KnownMethod::new("java/lang/ClassLoader", "getSystemClassLoader", "");

/// Boots `vm` with the class `Main`, compiled from `java`, and passes that class to `body`.
/// A process can do this only once, so call it within `jdk_samples::isolated`.
pub fn with_main<R: Send + 'static>(
    mut vm: VmBuilder,
    java: &str,
    body: impl FnOnce(&mut Thread, ClassRef) -> Result<R> + Send + 'static,
) -> R {
    // By default `+` on strings needs `invokedynamic`, which is the next chapter's.
    let classes = compile_files(&[("Main.java", java)], &["-XDstringConcat=inline"]);
    let classes = classes.unwrap_or_else(|errors| panic!("javac failed:\n{errors}"));
    vm.options.properties.push(("java.class.path".into(), classes.path().into()));
    let outcome = vm.run(|t| {
        let find = |t: &mut Thread| {
            let loader = SYSTEM_LOADER.call(t, &[])?.get();
            t.load_class(t.loader_of(loader), "Main")
        };
        find(t).and_then(|main| body(t, main)).map_err(|_| t.describe(t.catch()))
    });
    outcome.expect("the VM boots").unwrap_or_else(|trace| panic!("Java threw {trace}"))
}

/// Boots `vm`, and returns the result of the method `static String run()` of `Main`.
pub fn run(vm: VmBuilder, java: &str) -> String {
    with_main(vm, java, |t, main| {
        let result = t.invoke_named(main, ("run", "()Ljava/lang/String;"), &[])?;
        Ok(t.text(result.get()))
    })
}

/// Like [`run`], with `c` built as the library that `System.loadLibrary("main")` finds.
pub fn run_with_c(c: &str, java: &str) -> String {
    let (mut vm, library) = (ch05_natives::vm(), cc::library("main", c));
    vm.options.properties.push(("java.library.path".into(), library.path().into()));
    run(vm, java)
}
