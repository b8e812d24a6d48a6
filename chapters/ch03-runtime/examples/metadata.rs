//! Step 3: finds out where each part of a class lives, and resolves one entry of its pool.

use std::fmt::Write;
use std::process::ExitCode;

use ch03_runtime::class::Resolved;
use ch03_runtime::prelude::*;
use ch03_runtime::{heap, lab, metaspace};

fn main() -> ExitCode {
    lab::print(ch03_runtime::vm(), report)
}

/// Both experiments.
pub fn report(t: &mut Thread) -> Result<String> {
    Ok(places(t)? + "\n" + &resolution(t)?)
}

fn area(address: usize) -> &'static str {
    match address {
        _ if heap::RANGE.contains(&address) => "the heap",
        _ if metaspace::RANGE.contains(&address) => "Metaspace",
        _ => "the JDK's image, mapped from disk",
    }
}

/// The area that holds each of the things that "Integer" can mean.
fn places(t: &mut Thread) -> Result<String> {
    // ANCHOR: places
    let class = t.boot_class("java/lang/Integer")?;
    let (instance, mirror) = (t.new_object(class)?, t.mirror(class)?);
    let [instance, mirror] = [instance, mirror].map(|it| t.object(it).oop().address());
    let method = class.declared_method("intValue", "()I").expect("Integer has it");
    let field = class.declared_field("MAX_VALUE", "I").expect("Integer has it");
    let places = [
        ("an Integer", instance),
        ("the class Integer", class.as_ptr().addr()),
        ("the method intValue", method.as_ptr().addr()),
        ("its bytecode", method.code().expect("it has some").bytecode.as_ptr().addr()),
        ("the object Integer.class", mirror),
        ("the static field MAX_VALUE", mirror + field.offset as usize),
    ];
    // ANCHOR_END: places
    Ok(places.map(|(what, address)| format!("{what:28}{}\n", area(address))).concat())
}

/// `Integer`'s reference to its superclass, before and after somebody follows it.
fn resolution(t: &mut Thread) -> Result<String> {
    let mut report = String::new();
    // ANCHOR: resolution
    let class = t.boot_class("java/lang/Integer")?;
    let file = class.file().expect("Integer has a class file");
    let index = file.super_class;
    let name = file.pool.class_name(index).expect("the entry names a class");
    _ = writeln!(report, "in the file  {name:?}");
    _ = writeln!(report, "before       {:?}", class.pool.get(index));

    let found = t.load_class(class.loader, name)?;
    class.pool.publish(index, Resolved::Class(found));
    _ = writeln!(report, "after        {:?}", class.pool.get(index));
    // ANCHOR_END: resolution
    Ok(report)
}
