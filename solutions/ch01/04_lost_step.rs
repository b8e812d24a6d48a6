//! Solution: stepping over bytecode without decoding it.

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
    // SOLUTION
    let words = (pc + 1).next_multiple_of(4);
    // STARTER
    // let words = pc + 1 + (4 - (pc + 1) % 4);
    // END
    match Opcode::from_byte(code[pc]).expect("lost: this byte is not an opcode").format() {
        Format::None => 1,
        Format::Byte | Format::Local | Format::NarrowPool | Format::ArrayType => 2,
        Format::Short | Format::Increment | Format::Pool | Format::Branch => 3,
        Format::Dimensions => 4,
        Format::Interface | Format::Dynamic | Format::WideBranch => 5,
        // SOLUTION
        Format::Wide if code[pc + 1] == Opcode::Iinc as u8 => 6,
        // END
        Format::Wide => 4,
        Format::TableSwitch => {
            let cases = word(words + 8).abs_diff(word(words + 4)) as usize + 1;
            words + 12 + 4 * cases - pc
        }
        Format::LookupSwitch => words + 8 + 8 * word(words + 4) as usize - pc,
    }
}

#[path = "../../exercises/ch01/tests/04_lost_step.rs"]
mod tests;
