//! # Out of step (bug, about 15 minutes)
//!
//! `starts` finds where each instruction begins, using only the instructions' lengths. It is right
//! about nearly every method in the JDK. When it is wrong, it lands in the middle of an operand and
//! reads that as an opcode.
//!
//! There are two bugs in `length`. Fix them without calling the chapter's decoder.
//!
//! - Read:  book/src/ch01/bytecode.md
//! - Tests: tests/04_lost_step.rs
//! - Run:   cargo learn lost_step
//! - Stuck: cargo learn hint lost_step

use ch01_classfile::Opcode;
use ch01_classfile::opcode::Format;

/// The offset of each instruction in a method's bytecode, which is known to be valid.
pub fn starts(code: &[u8]) -> Vec<usize> {
    let (mut starts, mut pc) = (Vec::new(), 0);
    while pc < code.len() {
        starts.push(pc);
        pc += length(code, pc);
    }
    starts
}

fn length(code: &[u8], pc: usize) -> usize {
    let word = |at: usize| i32::from_be_bytes([code[at], code[at + 1], code[at + 2], code[at + 3]]);
    // A switch is padded, so that its words start at a multiple of four.
    let words = pc + 1 + (4 - (pc + 1) % 4);
    match Opcode::from_byte(code[pc]).expect("lost: this byte is not an opcode").format() {
        Format::None => 1,
        Format::Byte | Format::Local | Format::NarrowPool | Format::ArrayType => 2,
        Format::Short | Format::Increment | Format::Pool | Format::Branch => 3,
        Format::Dimensions => 4,
        Format::Interface | Format::Dynamic | Format::WideBranch => 5,
        Format::Wide => 4,
        Format::TableSwitch => {
            let cases = word(words + 8).abs_diff(word(words + 4)) as usize + 1;
            words + 12 + 4 * cases - pc
        }
        Format::LookupSwitch => words + 8 + 8 * word(words + 4) as usize - pc,
    }
}

#[path = "tests/04_lost_step.rs"]
mod tests;
