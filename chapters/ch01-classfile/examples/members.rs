//! Step 3: list a class's fields and methods, with the names of their attributes.

use std::fmt::Write;

use anyhow::{Context, Result};
use ch01_classfile::ClassFile;

// ANCHOR: report
pub(crate) fn report(bytes: &[u8]) -> Result<String> {
    let class = ClassFile::parse(bytes)?;
    let (pool, mut out) = (&class.pool, String::new());
    for member in class.fields.iter().chain(&class.methods) {
        let (name, descriptor) = (member.name(pool)?, member.descriptor(pool)?);
        let mut line = format!("{:#06x} {name:11} {descriptor:23}", member.access.bits());
        for attribute in member.attributes {
            write!(line, " {}", pool.utf8(attribute.name_index)?)?;
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(out)
}
// ANCHOR_END: report

fn main() -> Result<()> {
    let path = std::env::args_os().nth(1).context("name a class file")?;
    print!("{}", report(&std::fs::read(path)?)?);
    Ok(())
}
