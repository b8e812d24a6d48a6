//! Step 4: shows a method's bytecode beside its register form, or that form's reference maps.

#[path = "method/mod.rs"]
mod method;

use std::fmt::Write;

use anyhow::{Context, Result, bail};
use ch01_classfile::{Access, ClassFile, Kind, MethodDescriptor};
use ch04_interpreter::form::{Options, ReferenceMaps, translate};

/// Two columns about one method, whose bytecode must be able to pass the verifier.
pub fn report(bytes: &[u8], name: &str, flags: &[&str]) -> Result<String> {
    if let Some(flag) = flags.iter().find(|flag| !["--plain", "--maps"].contains(flag)) {
        bail!("{flag} is neither --plain nor --maps");
    }
    let class = ClassFile::parse(bytes)?;
    let method = method::find(&class, name)?;
    let code = method.code(&class.pool)?.context("the method has no code")?;
    let descriptor = MethodDescriptor::parse(method.descriptor(&class.pool)?);
    let descriptor = descriptor.context("the method's descriptor is malformed")?;
    let (access, returns) = (method.access, descriptor.return_basic_type());
    let fuse = !flags.contains(&"--plain");
    let form = translate(&class.pool, code, Options { access, returns, fuse })?;

    let steps = form.steps.iter().enumerate().map(|(n, step)| format!("{n:2}: {step}")).collect();
    if !flags.contains(&"--maps") {
        let pcs = code.instructions().flatten().map(|(pc, _)| pc);
        let spell = |pc| Ok(format!("{pc:2}: {}", method::spell(code.bytecode, pc)?));
        return Ok(columns(pcs.map(spell).collect::<Result<_>>()?, steps));
    }
    let this = (!access.contains(Access::STATIC)).then_some(Kind::Reference);
    let parameters = descriptor.parameters().filter_map(|ty| ty.basic_type().kind());
    let maps = ReferenceMaps::of(&form, this.into_iter().chain(parameters));
    let row = |step| maps.at(step).map(|slot| format!("r{slot}")).collect::<Vec<_>>().join(" ");
    Ok(columns(steps, (0..form.steps.len()).map(|step| format!("{{{}}}", row(step))).collect()))
}

fn columns(left: Vec<String>, right: Vec<String>) -> String {
    let width = left.iter().map(String::len).max().unwrap_or(0) + 6;
    let mut out = String::new();
    for row in 0..left.len().max(right.len()) {
        let [left, right] = [&left, &right].map(|it| it.get(row).map_or("", String::as_str));
        _ = writeln!(out, "{}", format!("{left:width$}{right}").trim_end());
    }
    out
}

fn main() -> Result<()> {
    method::main("form FILE.class METHOD [--plain] [--maps]", report)
}
