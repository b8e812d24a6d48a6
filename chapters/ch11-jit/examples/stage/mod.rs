//! What the steps share: a way to run a sample so that it is compiled alike every time.

#![allow(dead_code, reason = "each program uses only some of this")]

#[path = "../../../ch06-invokedynamic/examples/lab/mod.rs"]
mod lab;

use ch03_runtime::flag::FlagType;
use ch03_runtime::prelude::*;
use ch11_jit::flags::{BACKGROUND_COMPILATION, COMPILE_COMMAND};

/// Runs the `main` of one of this chapter's samples, and then gives `after` its class. Only the
/// sample's own methods are compiled, and the program waits for each.
pub fn play(
    vm: VmBuilder,
    name: &'static str,
    arguments: &'static [&'static str],
    after: impl FnOnce(ClassRef) + Send + 'static,
) {
    BACKGROUND_COMPILATION.set(false);
    COMPILE_COMMAND.set(FlagType::parse(&format!("compileonly,{name}*::*")).expect("it is valid"));
    let classes = jdk_samples::sample(&format!("ch11/{name}")).classes();
    lab::boot(vm, Some(&classes), move |t| {
        let (class, string) = (lab::load(t, name)?, t.boot_class("java/lang/String")?);
        let array = t.new_array(string, arguments.len() as i32)?;
        for (index, argument) in arguments.iter().enumerate() {
            let argument = t.new_string(argument)?;
            t.object(array).set_element(index, argument);
        }
        t.invoke_named(class, ("main", "([Ljava/lang/String;)V"), args![array])?;
        after(class);
        Ok(())
    });
}
