//! Step 4: the verifier at work on an honest stack map, and on two lies.

use std::error::Error;

use ch01_classfile::assemble;
use ch02_classloader::lab::{Lab, Loader, Source};
use ch02_classloader::verify::Algorithm;

const PICK: &str = "
    .class Pick
    .version 61
    ; ANCHOR: pick
    .method static pick(ZLjava/lang/Long;Ljava/lang/Byte;)I
        aload_1
        iload_0
        ifne chosen
        pop
        aload_2
    chosen:
        .frame stack CLAIM
        invokevirtual java/lang/Number/intValue()I
        ireturn
    .end method
    ; ANCHOR_END: pick
";

/// Verifies one method with each of three claims about its stack.
pub fn report() -> Result<String, Box<dyn Error>> {
    let mut lab = Lab::new()?;
    let mut text = String::new();
    for claim in ["java/lang/Number", "java/lang/Long", "java/lang/Object"] {
        let source = Source::of([assemble(&PICK.replace("CLAIM", claim))?])?;
        let app = lab.parent_first("app", Loader::BOOT, source);
        let class = lab.load(app, "Pick")?;
        let (types, verdict) = lab.show_types(&class, "pick", Algorithm::Check);
        let outcome = verdict.map_or_else(|error| format!("{error}\n"), |()| types);
        text += &format!("--- the map claims {claim}\n{outcome}");
    }
    Ok(text)
}

fn main() -> Result<(), Box<dyn Error>> {
    report().map(|text| print!("{text}"))
}
