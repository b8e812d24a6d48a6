//! Step 5: translates every method of `java.base`, and counts what is left of its bytecode.

use anyhow::{Context, Result};
use ch01_classfile::{ClassFile, MethodDescriptor};
use ch02_classloader::{Image, Jdk};
use ch04_interpreter::form::{Op, Options, translate};

/// The totals, with and without fusing.
pub fn report() -> Result<String> {
    let image = Image::open(&Jdk::find(None)?.image_path())?;
    let (mut methods, mut bytecodes) = (0, 0);
    let mut totals = [(false, 0, 0), (true, 0, 0)];
    for class in image.classes().filter(|class| class.module == "java.base") {
        let class = ClassFile::parse(class.bytes)?;
        for method in &class.methods {
            let Some(code) = method.code(&class.pool)? else { continue };
            let descriptor = MethodDescriptor::parse(method.descriptor(&class.pool)?);
            let returns = descriptor.context("a descriptor is malformed")?.return_basic_type();
            (methods, bytecodes) = (methods + 1, bytecodes + code.instructions().count());
            for (fuse, steps, moves) in &mut totals {
                let options = Options { access: method.access, returns, fuse: *fuse };
                let form = translate(&class.pool, code, options)?;
                let ops = form.steps.iter().map(|step| &step.op);
                *steps += ops.len();
                *moves += ops.filter(|op| matches!(op, Op::Move(_) | Op::Const(_))).count();
            }
        }
    }
    let rows = totals.map(|(fuse, steps, moves)| {
        let (how, share) = (if fuse { "fused" } else { "plain" }, 100 * steps / bytecodes);
        format!("{how}: {steps:7} steps ({share}% as many), of which {moves} are moves\n")
    });
    Ok(format!("{methods} methods, {bytecodes} bytecodes\n{}", rows.concat()))
}

fn main() -> Result<()> {
    print!("{}", report()?);
    Ok(())
}
