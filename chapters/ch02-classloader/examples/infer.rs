//! Step 5: a loop with no stack map, verified until its types settle.

use std::error::Error;

use ch01_classfile::assemble;
use ch02_classloader::lab::{Lab, Loader, Source};
use ch02_classloader::verify::Algorithm;

const LAST: &str = "
    .class Last
    .version 49
    ; ANCHOR: last
    .method static last(Ljava/lang/Long;Ljava/lang/Byte;)V
    again:
        aload_0
        ifnull done
        aload_1
        astore_0
        goto again
    done:
        return
    .end method
    ; ANCHOR_END: last
";

/// Lists every visit that inference makes to an instruction.
pub fn report() -> Result<String, Box<dyn Error>> {
    let mut lab = Lab::new()?;
    let app = lab.parent_first("app", Loader::BOOT, Source::of([assemble(LAST)?])?);
    let class = lab.load(app, "Last")?;
    let (types, verdict) = lab.show_types(&class, "last", Algorithm::Infer);
    verdict?;
    Ok(types)
}

fn main() -> Result<(), Box<dyn Error>> {
    report().map(|text| print!("{text}"))
}
