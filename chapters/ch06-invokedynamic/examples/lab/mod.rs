//! What the steps and the exercises share: a booted VM to experiment on, and shorter names.

#![allow(dead_code, reason = "each program uses only some of this")]

use ch03_runtime::class::Definition;
use ch03_runtime::prelude::*;
use jdk_samples::Classes;

static APP_LOADER: KnownMethod =
    KnownMethod::new("java/lang/ClassLoader", "getSystemClassLoader", "");

/// Boots `vm`, with `classes` on its class path, and runs `body`. An exception becomes a panic.
pub fn boot<R: Send + 'static>(
    mut vm: VmBuilder,
    classes: Option<&Classes>,
    body: impl FnOnce(&mut Thread) -> Result<R> + Send + 'static,
) -> R {
    vm.options.properties.extend(classes.map(|it| ("java.class.path".into(), it.path().into())));
    let outcome = vm.run(|t| body(t).map_err(|_| t.describe(t.catch())));
    let outcome = outcome.map_err(|error| error.to_string()).flatten();
    outcome.unwrap_or_else(|trace| panic!("{trace}"))
}

fn app_loader(t: &mut Thread) -> Result<LoaderRef> {
    APP_LOADER.call(t, &[]).map(|loader| t.loader_of(loader.get()))
}

/// Loads a class from the class path.
pub fn load(t: &mut Thread, name: &str) -> Result<ClassRef> {
    app_loader(t).and_then(|loader| t.load_class(loader, name))
}

/// Assembles a class, and defines it as if it were on the class path.
pub fn define(t: &mut Thread, text: &str) -> Result<ClassRef> {
    let bytes = ch01_classfile::assemble(text).unwrap_or_else(|error| panic!("{error}"));
    let loader = app_loader(t)?;
    t.define_class(Definition::new(loader, None, &bytes, "the assembler"))
}

/// Calls the static method of this name, which takes no arguments.
pub fn call(t: &mut Thread, class: ClassRef, name: &str) -> Result<Value> {
    let method = class.methods().find(|method| method.name() == name);
    t.invoke(method.unwrap_or_else(|| panic!("{class} has no method {name}")), &[])
}

/// Leaves the JDK's packages out of some text, so that it fits on a page.
pub fn short(text: impl ToString) -> String {
    let packages = [
        "java.lang.invoke.",
        "java.lang.runtime.",
        "java.lang.",
        "java.util.function.",
        "java.util.stream.",
        "java.util.",
    ];
    packages.into_iter().fold(text.to_string(), |text, package| {
        text.replace(package, "").replace(&package.replace('.', "/"), "")
    })
}
