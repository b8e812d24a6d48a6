//! Step 2: follow each method reference in the constant pool down to its text.

use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use ch01_classfile::{ClassFile, Constant, ConstantPool, pool::tag};

// ANCHOR: follow
fn follow(pool: &ConstantPool, index: u16, depth: usize, out: &mut String) -> Result<()> {
    // Nothing has checked this pool, and an entry could point at itself.
    ensure!(depth < 3, "entry #{index} is too far down");
    let constant = pool.get(index)?;
    write!(out, "{}#{index} {}", "    ".repeat(depth), constant.kind_name())?;
    let next = match constant {
        Constant::Member { class, name_and_type, .. } => vec![class, name_and_type],
        Constant::NameAndType { name, descriptor } => vec![name, descriptor],
        Constant::Class(name) => vec![name],
        Constant::Utf8(text) => return Ok(writeln!(out, " {text:?}")?),
        _ => vec![],
    };
    writeln!(out)?;
    next.into_iter().try_for_each(|index| follow(pool, index, depth + 1, out))
}
// ANCHOR_END: follow

pub(crate) fn report(bytes: &[u8]) -> Result<String> {
    let (pool, mut out) = (ClassFile::parse(bytes)?.pool, String::new());
    for index in pool.indexes().filter(|&index| pool.tag(index) == Some(tag::METHODREF)) {
        follow(&pool, index, 0, &mut out)?;
    }
    Ok(out)
}

fn main() -> Result<()> {
    let path = std::env::args_os().nth(1).context("name a class file")?;
    print!("{}", report(&std::fs::read(path)?)?);
    Ok(())
}
