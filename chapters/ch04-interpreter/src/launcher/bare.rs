//! Running `main` on a VM that has booted no class library.
//!
//! There is no application class loader yet, since that is a Java object, so the bootstrap loader
//! is given the class path. There is no `System.err` either, so the VM prints what was thrown.

use std::env::split_paths;
use std::process::ExitCode;

use ch02_classloader::ClassPath;
use ch02_classloader::dispatch::find_method;
use ch03_runtime::StartError;
use ch03_runtime::prelude::*;

use super::{Launch, Program, Report, command, complain, say};

pub(super) fn run(mut vm: VmBuilder, launch: Launch) -> Result<ExitCode, StartError> {
    for report in &launch.reports {
        let version = concat!("Siphon ", env!("CARGO_PKG_VERSION"), ", with no library booted");
        match report {
            Report::Version { to_stderr: true } => complain(version),
            Report::Version { to_stderr: false } => say(version),
            _ => return Ok(fail("this VM cannot describe the library until chapter 5")),
        }
    }
    let name = match launch.program.as_ref().map(main_class) {
        None => return Ok(ExitCode::SUCCESS),
        Some(Err(why)) => return Ok(fail(&why)),
        Some(Ok(name)) => name,
    };
    let appended = vm.options.properties.iter().filter(|it| it.0 == "jdk.boot.class.path.append");
    let paths = appended.map(|(_, path)| path).chain([&launch.class_path]);
    vm.options.boot_path = match ClassPath::new(paths.flat_map(split_paths)) {
        Ok(path) => path,
        Err(error) => return Ok(fail(&error.to_string())),
    };
    vm.run(move |t| {
        call_main(t, &name, &launch).unwrap_or_else(|_| {
            let trace = t.describe(t.catch());
            complain(format_args!("Exception in thread \"main\" {}", trace.trim_end()));
            ExitCode::FAILURE
        })
    })
}

fn main_class(program: &Program) -> Result<String, String> {
    match program {
        Program::Class(name) => Ok(name.to_string_lossy().into()),
        Program::Jar(jar) => {
            let text = command::manifest(jar).unwrap_or_default();
            let text = text.replace("\r\n", "\n").replace("\n ", "");
            let name = text.lines().find_map(|line| line.strip_prefix("Main-Class:"));
            let missing = || format!("no main manifest attribute, in {}", jar.display());
            name.map(|name| name.trim().into()).ok_or_else(missing)
        }
        Program::Module(_) => Err("this VM cannot load modules until chapter 5".into()),
        Program::Source(_) => Err("this VM cannot run javac until chapter 6".into()),
    }
}

// ANCHOR: call_main
fn call_main(t: &mut Thread, name: &str, launch: &Launch) -> Result<ExitCode> {
    let Some(class) = t.find_class(t.vm.boot_loader, &name.replace('.', "/"))? else {
        let cause = format!("Caused by: java.lang.ClassNotFoundException: {name}");
        return Ok(fail(&format!("Could not find or load main class {name}\n{cause}")));
    };
    let main = find_method(&class, "main", "([Ljava/lang/String;)V");
    let Some(main) = main.filter(|it| it.access.contains(Access::PUBLIC | Access::STATIC)) else {
        let advice = "please define the main method as:\n   public static void main(String[] args)";
        return Ok(fail(&format!("Main method not found in class {name}, {advice}")));
    };
    let string = t.boot_class("java/lang/String")?;
    let arguments = t.array_of_objects(string, &launch.arguments, |t, argument| {
        t.new_string(&argument.to_string_lossy())
    })?;
    if !launch.dry_run {
        t.initialize(class)?;
        t.invoke(main, args![arguments])?;
    }
    Ok(ExitCode::SUCCESS)
}
// ANCHOR_END: call_main

fn fail(message: &str) -> ExitCode {
    complain(format_args!("Error: {message}"));
    ExitCode::FAILURE
}
