//! The VM so far: it allocates an object of any class that you name, and shows what it is made of.

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use ch02_classloader::{ClassPath, Jdk};
use ch03_runtime::heap::{ARRAY_HEADER_SIZE, CLASS_OFFSET, LENGTH_OFFSET};
use ch03_runtime::lab;
use ch03_runtime::prelude::*;
use lexopt::prelude::*;

const USAGE: &str = "\
usage: cargo run -p ch03-runtime -- [--jdk FOLDER] [--cp PATH] TYPE...

Allocates an object of each TYPE, and accounts for every byte of it. A TYPE is a class, such as
java.lang.Integer or 'java.util.HashMap$Node', or an array with its length, such as 'int[3]'.
Classes come from the JDK, or else from the class path.";

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        eprintln!("{error}");
        ExitCode::FAILURE
    })
}

fn run() -> Result<ExitCode, Box<dyn Error>> {
    let (mut vm, mut types) = (ch03_runtime::vm(), Vec::new());
    let mut arguments = lexopt::Parser::from_env();
    while let Some(argument) = arguments.next()? {
        match argument {
            Long("jdk") => {
                vm.options.jdk = Some(Jdk::find(Some(&PathBuf::from(arguments.value()?)))?);
            }
            Long("cp" | "class-path") => {
                vm.options.boot_path = ClassPath::parse(arguments.value()?)?;
            }
            Long("help") | Short('h') => {
                println!("{USAGE}");
                return Ok(ExitCode::SUCCESS);
            }
            Value(name) => types.push(name.string()?),
            _ => return Err(format!("{}\n\n{USAGE}", argument.unexpected()).into()),
        }
    }
    if types.is_empty() {
        return Err(USAGE.into());
    }
    vm.options.disable_finalization = true; // registering an object for that would run Java code
    Ok(lab::print(vm, move |t| {
        let weigh = |name: &String| allocate(t, name).map(|it| account(name, t.object(it)));
        Ok(types.iter().map(weigh).collect::<Result<Vec<_>>>()?.join("\n"))
    }))
}

fn allocate(t: &mut Thread, name: &str) -> Result<Handle> {
    if let Some((element, rest)) = name.split_once('[') {
        let Some(Ok(length)) = rest.strip_suffix(']').map(str::parse) else {
            let message = format!("{name} should have one length, as in int[3]");
            return Err(t.throw(errors::ILLEGAL_ARGUMENT, message));
        };
        let element = class_named(t, element)?;
        return t.new_array(element, length);
    }
    let class = class_named(t, name)?;
    if !class.is_instantiable() {
        return Err(t.throw(errors::INSTANTIATION_EXCEPTION, format!("{name} has no instances")));
    }
    t.new_object(class)
}

fn class_named(t: &mut Thread, name: &str) -> Result<ClassRef> {
    match BasicType::PRIMITIVES.into_iter().find(|ty| ty.java_name() == name) {
        Some(ty) => Ok(t.vm.primitive(ty)),
        None => t.boot_class(&name.replace('.', "/")),
    }
}

/// The offset, size and name of each part of an object that holds something, in order.
fn parts(object: Ref<'_>) -> Vec<(usize, usize, String)> {
    let mut parts = vec![(0, 8, "mark word".into()), (CLASS_OFFSET, 4, "class pointer".into())];
    if let Some((element, length)) = object.as_array() {
        parts.push((LENGTH_OFFSET, 4, "length".into()));
        parts.push((ARRAY_HEADER_SIZE, length * element.size(), "elements".into()));
    }
    let class = object.class();
    let fields = class.ancestry().flat_map(|class| class.fields.pointers());
    parts.extend(fields.filter(|field| !field.is_static()).map(|field| {
        let ty = if field.ty == BasicType::Reference { "reference" } else { field.ty.java_name() };
        let note = if field.is_injected { " (added by the VM)" } else { "" };
        (field.offset as usize, field.ty.size(), format!("{ty} {}{note}", field.name()))
    }));
    parts.sort();
    parts
}

fn account(name: &str, object: Ref<'_>) -> String {
    let mut report = format!("{name}: {} bytes\n  offset  size\n", object.size());
    let mut row = |offset: usize, size: usize, what: &str| {
        if size > 0 {
            _ = writeln!(report, "{offset:8}{size:6}  {what}");
        }
    };
    let mut end = 0;
    for (offset, size, what) in parts(object) {
        row(end, offset - end, "(gap)");
        row(offset, size, &what);
        end = offset + size;
    }
    row(end, object.size() - end, "(padding)");
    report
}
