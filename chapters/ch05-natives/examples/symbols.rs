//! Step 1: the names that a class's native methods must have in C.
//!
//! `cargo run -p ch05-natives --example symbols java.io.FileOutputStream`

use anyhow::Context;
use ch01_classfile::{Access, ClassFile};
use ch02_classloader::{Image, Jdk};
use ch05_natives::jni::symbols;

// ANCHOR: report
/// The short and the long symbol of each native method in a class file.
pub fn report(bytes: &[u8]) -> anyhow::Result<String> {
    let (class, mut lines) = (ClassFile::parse(bytes)?, String::new());
    for method in class.methods.iter().filter(|it| it.access.contains(Access::NATIVE)) {
        let (name, descriptor) = (method.name(&class.pool)?, method.descriptor(&class.pool)?);
        lines += &format!("{name}{descriptor}\n");
        for symbol in symbols(class.name()?, name, descriptor).into_iter().flatten() {
            lines += &format!("    {symbol}\n");
        }
    }
    Ok(lines)
}
// ANCHOR_END: report

fn main() -> anyhow::Result<()> {
    let name = std::env::args().nth(1).context("name a class, such as java.io.FileOutputStream")?;
    let image = Image::open(&Jdk::find(None)?.image_path())?;
    let (_, bytes) =
        image.find_class(&name.replace('.', "/")).context("no such class in the JDK")?;
    print!("{}", report(bytes)?);
    Ok(())
}
