//! Step 1: read the first eight bytes of a class file.

use anyhow::{Context, Result, ensure};
use ch01_classfile::{MAGIC, Reader, Version};

// ANCHOR: report
pub(crate) fn report(bytes: &[u8]) -> Result<String> {
    let mut reader = Reader::new(bytes);
    let magic: u32 = reader.read()?;
    ensure!(magic == MAGIC, "{magic:#x} is not the start of a class file");
    let version = Version { minor: reader.read()?, major: reader.read()? };
    let left = reader.rest().len();
    Ok(format!("magic {magic:#x}, version {version}, {left} bytes to go"))
}
// ANCHOR_END: report

fn main() -> Result<()> {
    let path = std::env::args_os().nth(1).context("name a class file")?;
    println!("{}", report(&std::fs::read(path)?)?);
    Ok(())
}
