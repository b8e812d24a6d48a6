//! Solution: inference in miniature.

use std::collections::{BTreeMap, BTreeSet};

use ch01_classfile::{Instruction, Instructions};

/// The offsets of the loads that, on some path, read a local that has not been written.
///
/// A set of locals is a `u64` with a bit for each. `arguments` are those written on entry.
pub fn unwritten_reads(bytecode: &[u8], arguments: u64) -> BTreeSet<usize> {
    // For each instruction reached so far, the locals written on every known path to it.
    let mut states = BTreeMap::from([(0, arguments)]);
    let mut pending = vec![0];
    let mut faults = BTreeSet::new();
    while let Some(pc) = pending.pop() {
        let mut decoder = Instructions::at(bytecode, pc);
        let Some(Ok((_, instruction))) = decoder.next() else { continue };
        let mut written = states[&pc];
        match instruction {
            Instruction::Store(_, slot) => written |= 1 << slot,
            Instruction::Load(_, slot) if written & (1 << slot) == 0 => _ = faults.insert(pc),
            _ => {}
        }
        let next = instruction.falls_through().then(|| decoder.pc());
        for target in instruction.targets().chain(next) {
            let before = states.get(&target).copied();
            let merged = before.map_or(written, |before| before & written);
            states.insert(target, merged);
            // SOLUTION
            if before != Some(merged) {
                pending.push(target);
            }
            // STARTER
            // if before.is_none() {
            //     pending.push(target);
            // }
            // END
        }
    }
    faults
}

#[path = "../../exercises/ch02/tests/05_unwritten_locals.rs"]
mod tests;
