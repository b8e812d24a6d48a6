//! Solution: concatenation with no method handles.

use exercises_ch06::Concat;
// SOLUTION
use ch01_classfile::{BasicType, MethodDescriptor};
use exercises_ch06::quote;
// END

/// The instructions of a static method that has the site's descriptor and does the site's work,
/// one to a line, for chapter 1's assembler.
pub fn instructions(site: &Concat) -> Vec<String> {
    // SOLUTION
    const BUILDER: &str = "java/lang/StringBuilder";
    let append = |ty: &str| format!("invokevirtual {BUILDER}/append({ty})L{BUILDER};");
    let mut code = vec![format!("new {BUILDER}"), "dup".into()];
    code.push(format!("invokespecial {BUILDER}/<init>()V"));

    let mut parameters = MethodDescriptor::parse(&site.descriptor).unwrap().parameters();
    let (mut constants, mut slot) = (site.constants.iter(), 0);
    for piece in site.recipe.split_inclusive(['\u{1}', '\u{2}']) {
        let mut text = piece.trim_end_matches(['\u{1}', '\u{2}']).to_owned();
        if piece.ends_with('\u{2}') {
            text += constants.next().unwrap();
        }
        if !text.is_empty() {
            code.extend([format!("ldc {}", quote(&text)), append("Ljava/lang/String;")]);
        }
        if piece.ends_with('\u{1}') {
            let parameter = parameters.next().unwrap();
            let (load, ty) = match parameter.basic_type() {
                BasicType::Reference => ('a', "Ljava/lang/Object;"),
                BasicType::Long => ('l', "J"),
                BasicType::Float => ('f', "F"),
                BasicType::Double => ('d', "D"),
                BasicType::Byte | BasicType::Short => ('i', "I"),
                _ => ('i', parameter.as_str()),
            };
            code.extend([format!("{load}load {slot}"), append(ty)]);
            slot += parameter.slots();
        }
    }
    code.push(format!("invokevirtual {BUILDER}/toString()Ljava/lang/String;"));
    code.push("areturn".into());
    code
    // STARTER
    // todo!("write the code for {site:?}")
    // END
}

#[path = "../../exercises/ch06/tests/06_plain_concat.rs"]
mod tests;
