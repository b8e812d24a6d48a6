//! Step 6: a small family of classes, laid out and given their tables.

use std::error::Error;

use ch01_classfile::assemble;
use ch02_classloader::lab::{Lab, Loader, Source};

const PET: &str = "
    .interface Pet
    .version 61
    .method public abstract speak()V
    .end method
    .method public greet()V
        return
    .end method";

const ANIMAL: &str = "
    .class Animal
    .field awake Z
    .field born J
    .method public native speak()V
    .end method
    .method public native sleep()V
    .end method";

const CAT: &str = "
    .class Cat
    .super Animal
    .implements Pet
    .field name Ljava/lang/String;
    .field lives S
    .method public native purr()V
    .end method
    .method public native speak()V
    .end method";

/// Links `Cat`, and shows its layout and its tables.
pub fn report() -> Result<String, Box<dyn Error>> {
    let mut lab = Lab::new()?;
    let source = Source::of([assemble(PET)?, assemble(ANIMAL)?, assemble(CAT)?])?;
    let app = lab.parent_first("app", Loader::BOOT, source);
    let cat = lab.load(app, "Cat")?;
    lab.link(&cat)?;
    Ok(format!("{}\n{}", cat.show_layout(), cat.show_tables()))
}

fn main() -> Result<(), Box<dyn Error>> {
    report().map(|text| print!("{text}"))
}
