//! An instruction as it is spelt: an opcode, and the operands that its format calls for.

use crate::error::{FormatError, Result, ensure};
use crate::opcode::Format;
use crate::{Opcode, Reader};

/// One instruction, before its many spellings are reduced to one meaning.
#[derive(Clone, Copy, Debug)]
pub struct Spelling<'a> {
    /// The opcode; after `wide`, the one that it modifies.
    pub opcode: Opcode,
    /// Whether `wide` came first.
    pub wide: bool,
    /// The number, slot, pool index, array type or absolute branch target. Zero if there is none.
    pub first: i32,
    /// The amount of an `iinc`, or the count after a pool index. Zero if there is none.
    pub second: i32,
    /// The cases, if this is a switch.
    pub switch: Switch<'a>,
}

impl<'a> Spelling<'a> {
    /// Reads one instruction. The reader's offsets must count from the start of the bytecode.
    #[inline]
    pub fn read(code: &mut Reader<'a>) -> Result<Self> {
        let pc = code.offset();
        let mut opcode = read_opcode(code)?;
        let wide = opcode == Opcode::Wide;
        if wide {
            opcode = read_opcode(code)?;
        }
        let mut switch = Switch::default();
        let (first, second) = match (opcode.format(), wide) {
            (Format::Local, true) => (code.read::<u16>()?.into(), 0),
            (Format::Increment, true) => (code.read::<u16>()?.into(), code.read::<i16>()?.into()),
            (_, true) | (Format::Wide, _) => {
                return Err(FormatError::new(pc, "Bad wide instruction"));
            }
            (Format::None, _) => (0, 0),
            (Format::Byte, _) => (code.read::<i8>()?.into(), 0),
            (Format::Short, _) => (code.read::<i16>()?.into(), 0),
            (Format::Pool, _) => (code.read::<u16>()?.into(), 0),
            (Format::Branch, _) => (target(pc, code.read::<i16>()?.into(), code)?, 0),
            (Format::WideBranch, _) => (target(pc, code.read()?, code)?, 0),
            (Format::Local | Format::NarrowPool | Format::ArrayType, _) => {
                (code.read::<u8>()?.into(), 0)
            }
            (Format::Increment, _) => (code.read::<u8>()?.into(), code.read::<i8>()?.into()),
            (Format::Dimensions, _) => (code.read::<u16>()?.into(), code.read::<u8>()?.into()),
            (format @ (Format::Interface | Format::Dynamic), _) => {
                let (index, count, zero): (u16, u8, u8) =
                    (code.read()?, code.read()?, code.read()?);
                let padded = zero == 0 && (count == 0 || format == Format::Interface);
                ensure!(padded, pc, "Reserved operand bytes of {} must be zero", opcode.mnemonic());
                (index.into(), count.into())
            }
            (format @ (Format::TableSwitch | Format::LookupSwitch), _) => {
                switch = Switch::read(pc, format == Format::TableSwitch, code)?;
                (0, 0)
            }
        };
        Ok(Spelling { opcode, wide, first, second, switch })
    }
}

#[inline]
fn read_opcode(code: &mut Reader<'_>) -> Result<Opcode> {
    let (at, byte) = (code.offset(), code.read()?);
    Opcode::from_byte(byte)
        .ok_or_else(|| FormatError::new(at, format!("Bad instruction: {byte:x}")))
}

/// Turns a distance from `pc` into an offset, which must lie within the method.
#[inline]
fn target(pc: usize, distance: i32, code: &Reader<'_>) -> Result<i32> {
    let target = pc as i64 + i64::from(distance);
    let end = code.offset() + code.rest().len();
    ensure!((0..end as i64).contains(&target), pc, "Illegal target of jump or branch");
    Ok(target as i32)
}

/// The cases of a `tableswitch` or `lookupswitch`, left in the bytecode. Keys ascend, and every
/// target is an absolute offset within the method.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Switch<'a> {
    pc: u32,
    default: u32,
    /// For a `tableswitch`, the first key; `words` then holds only distances.
    low: Option<i32>,
    words: &'a [[u8; 4]],
}

impl<'a> Switch<'a> {
    fn read(pc: usize, is_table: bool, code: &mut Reader<'a>) -> Result<Self> {
        code.take(3 - pc % 4)?;
        let default = target(pc, code.read()?, code)? as u32;
        let (low, words) = if is_table {
            let (low, high): (i32, i32) = (code.read()?, code.read()?);
            ensure!(low <= high, pc, "low must be less than or equal to high in tableswitch");
            (Some(low), (high.abs_diff(low) as usize).saturating_add(1))
        } else {
            (None, (code.read::<u32>()? as usize).saturating_mul(2))
        };
        let words = code.take(words.saturating_mul(4))?.as_chunks().0;
        let switch = Switch { pc: pc as u32, default, low, words };
        for case in 0..switch.len() {
            target(pc, switch.case(case).1, code)?;
        }
        let sorted = switch.cases().is_sorted_by(|a, b| a.0 < b.0);
        ensure!(sorted, pc, "Bad lookupswitch instruction");
        Ok(switch)
    }

    /// A case's key, and its distance from the instruction.
    fn case(&self, case: usize) -> (i32, i32) {
        let word = |at: usize| i32::from_be_bytes(self.words[at]);
        match self.low {
            Some(low) => (low.wrapping_add(case as i32), word(case)),
            None => (word(2 * case), word(2 * case + 1)),
        }
    }

    /// The number of cases, not counting the default.
    #[allow(clippy::len_without_is_empty, reason = "there is always the default")]
    pub fn len(&self) -> usize {
        if self.low.is_some() { self.words.len() } else { self.words.len() / 2 }
    }

    /// The first key of a `tableswitch`, whose keys have no gaps. None for a `lookupswitch`.
    pub fn low(&self) -> Option<i32> {
        self.low
    }

    /// Where execution goes when no key matches.
    pub fn default_target(&self) -> usize {
        self.default as usize
    }

    /// Each key, with its target.
    pub fn cases(self) -> impl ExactSizeIterator<Item = (i32, usize)> + Clone + 'a {
        (0..self.len()).map(move |case| {
            let (key, distance) = self.case(case);
            (key, self.pc.wrapping_add_signed(distance) as usize)
        })
    }
}
