//! Step 6: check every class in `java.base`, and count what its bytecode is made of.

mod library;

use std::collections::BTreeMap;
use std::fmt::Write;

use anyhow::Result;
use ch01_classfile::operands::Spelling;
use ch01_classfile::{ClassFile, Opcode, Reader};

pub(crate) fn report(classes: &[Vec<u8>]) -> Result<String> {
    // ANCHOR: count
    let mut counts = BTreeMap::<Opcode, usize>::new();
    for bytes in classes {
        let class = ClassFile::parse(bytes)?;
        class.check()?;
        for method in &class.methods {
            let Some(code) = method.code(&class.pool)? else { continue };
            let mut reader = Reader::new(code.bytecode);
            while !reader.rest().is_empty() {
                *counts.entry(Spelling::read(&mut reader)?.opcode).or_default() += 1;
            }
        }
    }
    // ANCHOR_END: count
    let total: usize = counts.values().sum();
    let mut ranked: Vec<_> = counts.iter().collect();
    ranked.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let mut out = String::new();
    for (opcode, &count) in ranked.into_iter().take(10) {
        let share = (100 * count + total / 2) / total;
        writeln!(out, "{:14}{share:3}% {}", opcode.mnemonic(), "#".repeat(3 * share))?;
    }
    // `wide` is only ever counted as the instruction that it widens.
    let unused = Opcode::ALL.iter().filter(|&&it| it != Opcode::Wide && !counts.contains_key(&it));
    let unused: Vec<_> = unused.map(|opcode| opcode.mnemonic()).collect();
    writeln!(out, "never used: {}", unused.join(" "))?;
    Ok(out)
}

fn main() -> Result<()> {
    print!("{}", report(&library::java_base())?);
    Ok(())
}
