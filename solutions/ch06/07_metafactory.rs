//! Solution: the class that javac did not write.

use ch01_classfile::{BasicType, FieldType, MethodDescriptor};
use exercises_ch06::Lambda;

/// The letter with which the loads and returns of a type begin.
fn letter(ty: FieldType<'_>) -> char {
    match ty.basic_type() {
        BasicType::Reference => 'a',
        BasicType::Long => 'l',
        BasicType::Float => 'f',
        BasicType::Double => 'd',
        _ => 'i',
    }
}

/// The fields and methods of a class called `Spun`, a line at a time, for chapter 1's assembler.
pub fn members(site: &Lambda) -> Vec<String> {
    let [factory, method, body] = [&site.factory, &site.descriptor, &site.body_descriptor]
        .map(|descriptor| MethodDescriptor::parse(descriptor).unwrap());
    // SOLUTION
    let captured: Vec<_> = factory.parameters().map(FieldType::as_str).collect();
    let mut lines = vec![".constructor".to_owned()];
    lines.extend(captured.iter().enumerate().map(|(n, ty)| format!(".field held{n} {ty}")));

    lines.push(format!(".method static make{}", site.factory));
    lines.extend(["new Spun", "dup", "invokespecial Spun/<init>()V"].map(String::from));
    let mut slot = 0;
    for (n, ty) in factory.parameters().enumerate() {
        lines.extend(["dup".into(), format!("{}load {slot}", letter(ty))]);
        lines.push(format!("putfield Spun/held{n} {}", ty.as_str()));
        slot += ty.slots();
    }
    lines.extend(["areturn", ".end method"].map(String::from));

    lines.push(format!(".method public {}{}", site.name, site.descriptor));
    for (n, ty) in captured.iter().enumerate() {
        lines.extend(["aload_0".into(), format!("getfield Spun/held{n} {ty}")]);
    }
    let mut slot = 1;
    for (given, wanted) in method.parameters().zip(body.parameters().skip(captured.len())) {
        lines.push(format!("{}load {slot}", letter(given)));
        if given.as_str() != wanted.as_str() {
            lines.push(format!("checkcast {}", wanted.class_name().unwrap_or(wanted.as_str())));
        }
        slot += given.slots();
    }
    lines.push(format!("invokestatic {}{}", site.body, site.body_descriptor));
    lines.push(method.return_type().map_or("return".into(), |ty| format!("{}return", letter(ty))));
    lines.push(".end method".into());
    lines
    // STARTER
    // todo!("write the class for {site:?}")
    // END
}

#[path = "../../exercises/ch06/tests/07_metafactory.rs"]
mod tests;
