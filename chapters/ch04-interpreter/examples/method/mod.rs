//! For the steps that study one method: finding it from the command line, and spelling its code.

use anyhow::{Context, Result, bail};
use ch01_classfile::opcode::Format;
use ch01_classfile::operands::Spelling;
use ch01_classfile::{ClassFile, Member, Reader};

/// Runs `report` on the class file, the method's name and whatever else the command line has.
pub fn main(usage: &str, report: fn(&[u8], &str, &[&str]) -> Result<String>) -> Result<()> {
    let words: Vec<_> = std::env::args_os().skip(1).collect();
    let [file, rest @ ..] = &words[..] else { bail!("usage: {usage}") };
    let rest: Option<Vec<_>> = rest.iter().map(|word| word.to_str()).collect();
    let Some([name, rest @ ..]) = rest.as_deref() else { bail!("usage: {usage}") };
    let bytes = std::fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    print!("{}", report(&bytes, name, rest)?);
    Ok(())
}

/// The first method with this name.
pub fn find<'c>(class: &'c ClassFile<'c>, name: &str) -> Result<&'c Member<'c>> {
    let found = class.methods.iter().find(|method| method.name(&class.pool) == Ok(name));
    found.with_context(|| format!("the class has no method called {name}"))
}

/// The instruction at `pc`, much as javap has it.
pub fn spell(bytecode: &[u8], pc: usize) -> Result<String> {
    let Spelling { opcode, first, second, .. } = Spelling::read(&mut Reader::at(bytecode, pc))?;
    let name = opcode.mnemonic();
    Ok(match opcode.format() {
        Format::None | Format::TableSwitch | Format::LookupSwitch => name.into(),
        Format::Increment => format!("{name} {first}, {second}"),
        Format::Pool | Format::NarrowPool | Format::Interface => format!("{name} #{first}"),
        _ => format!("{name} {first}"),
    })
}
