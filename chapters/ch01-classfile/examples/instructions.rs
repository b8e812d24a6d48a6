//! Step 4: decode each method's bytecode, as the later chapters will see it.

use std::fmt::Write;

use anyhow::{Context, Result};
use ch01_classfile::ClassFile;

pub(crate) fn report(bytes: &[u8]) -> Result<String> {
    let (class, mut out) = (ClassFile::parse(bytes)?, String::new());
    // ANCHOR: decode
    for method in &class.methods {
        writeln!(out, "{}", method.name(&class.pool)?)?;
        let Some(code) = method.code(&class.pool)? else { continue };
        for decoded in code.instructions() {
            let (pc, instruction) = decoded?;
            writeln!(out, "{pc:4}: {instruction:?}")?;
        }
    }
    // ANCHOR_END: decode
    Ok(out)
}

fn main() -> Result<()> {
    let path = std::env::args_os().nth(1).context("name a class file")?;
    print!("{}", report(&std::fs::read(path)?)?);
    Ok(())
}
