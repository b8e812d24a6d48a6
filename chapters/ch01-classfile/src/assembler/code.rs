//! Assembling instructions. A label may be used before it is defined, so each use leaves a gap
//! that is filled when the method ends.

use std::collections::HashMap;

use super::Result;
use super::constants::Pool;
use super::words::Words;
use crate::opcode::Format;
use crate::pool::tag;
use crate::{BasicType, Instruction, Instructions, MemberKind, MethodDescriptor, Opcode};

/// A use of a label.
pub(super) struct Place {
    name: String,
    line: usize,
}

impl Place {
    pub fn read(words: &mut Words) -> Result<Place> {
        Ok(Place { name: words.word("a label")?, line: words.line() })
    }
}

/// Bytes that must come to hold the distance from an instruction to a label.
struct Gap {
    bytes: std::ops::Range<usize>,
    from: usize,
    to: Place,
}

#[derive(Default)]
pub(super) struct Bytecode {
    pub bytes: Vec<u8>,
    /// One more than the highest slot that an instruction has used.
    pub locals: usize,
    labels: HashMap<String, usize>,
    gaps: Vec<Gap>,
}

impl Bytecode {
    pub fn label(&mut self, name: &str) -> Result<()> {
        match self.labels.insert(name.into(), self.bytes.len()) {
            Some(_) => Err(format!("the label `{name}` is defined twice")),
            None => Ok(()),
        }
    }

    /// The offset of `LABEL`, `LABEL+N` or `N`.
    pub fn resolve(&self, place: &Place, words: &mut Words) -> Result<i64> {
        let term = |term: &str| match self.labels.get(term) {
            Some(&offset) => Some(offset as i64),
            None => term.parse::<i32>().ok().map(i64::from),
        };
        place.name.split('+').map(term).sum::<Option<i64>>().ok_or_else(|| {
            words.blame(place.line);
            format!("there is no label `{}`", place.name)
        })
    }

    pub fn fill_gaps(&mut self, words: &mut Words) -> Result<()> {
        for gap in &self.gaps {
            let distance = self.resolve(&gap.to, words)? - gap.from as i64;
            if gap.bytes.len() == 2 && i16::try_from(distance).is_err() {
                words.blame(gap.to.line);
                return Err(format!("`{}` is too far for a two-byte branch", gap.to.name));
            }
            let low_bytes = &distance.to_be_bytes()[8 - gap.bytes.len()..];
            self.bytes[gap.bytes.clone()].copy_from_slice(low_bytes);
        }
        Ok(())
    }

    fn gap(&mut self, from: usize, width: usize, to: Place) {
        let start = self.bytes.len();
        self.bytes.resize(start + width, 0);
        self.gaps.push(Gap { bytes: start..start + width, from, to });
    }

    pub fn instruction(&mut self, word: &str, words: &mut Words, pool: &mut Pool) -> Result<()> {
        let pc = self.bytes.len();
        let wide = word == "wide";
        let mnemonic = if wide { &words.word("an instruction")? } else { word };
        let opcode =
            Opcode::from_mnemonic(mnemonic).ok_or(format!("`{mnemonic}` is not an instruction"))?;
        self.bytes.extend(wide.then_some(Opcode::Wide as u8));
        self.bytes.push(opcode as u8);
        match opcode.format() {
            Format::None | Format::Wide => {}
            Format::Byte => self.bytes.extend(words.number::<i8>()?.to_be_bytes()),
            Format::Short => self.bytes.extend(words.number::<i16>()?.to_be_bytes()),
            Format::Local => self.local(pc, wide, words.number()?, None),
            Format::Increment => self.local(pc, wide, words.number()?, Some(words.number()?)),
            Format::Branch => self.gap(pc, 2, Place::read(words)?),
            Format::WideBranch => self.gap(pc, 4, Place::read(words)?),
            Format::TableSwitch | Format::LookupSwitch => self.switch(pc, opcode, words)?,
            Format::NarrowPool => match pool.read_constant(words, None)?.to_be_bytes() {
                [0, low] => self.bytes.push(low),
                [high, low] => _ = self.bytes.splice(pc.., [Opcode::LdcW as u8, high, low]),
            },
            Format::Pool => self.bytes.extend(pool_operand(opcode, words, pool)?.to_be_bytes()),
            Format::Interface => {
                let (index, descriptor) = pool.read_member(words, MemberKind::InterfaceMethod)?;
                let slots = 1 + parameter_slots(&descriptor) as u8 % u8::MAX;
                let count = if words.at_line_end() { slots } else { words.number()? };
                self.bytes.extend(index.to_be_bytes().into_iter().chain([count, 0]));
            }
            Format::Dynamic => {
                let index = pool.read_dynamic(words, tag::INVOKE_DYNAMIC)?;
                self.bytes.extend(index.to_be_bytes().into_iter().chain([0, 0]));
            }
            Format::Dimensions => {
                self.bytes.extend(pool.read_class(words)?.to_be_bytes());
                self.bytes.push(words.number()?);
            }
            Format::ArrayType => {
                let named = (4..).zip(BasicType::PRIMITIVES).find(|it| words.eat(it.1.java_name()));
                self.bytes.push(named.map_or_else(|| words.number(), |(code, _)| Ok(code))?);
            }
        }
        self.count_locals(pc);
        Ok(())
    }

    fn count_locals(&mut self, pc: usize) {
        use Instruction::*;
        let end = match Instructions::at(&self.bytes, pc).next() {
            Some(Ok((_, Load(kind, slot) | Store(kind, slot)))) => usize::from(slot) + kind.slots(),
            Some(Ok((_, Increment(slot, _) | Ret(slot)))) => usize::from(slot) + 1,
            _ => 0,
        };
        self.locals = self.locals.max(end);
    }

    /// The operands of a load, store, `ret` or `iinc`, made wide if they do not fit in a byte.
    fn local(&mut self, pc: usize, wide: bool, slot: u16, amount: Option<i16>) {
        let fits = slot <= 255 && amount.is_none_or(|amount| i8::try_from(amount).is_ok());
        if !fits && !wide {
            self.bytes.insert(pc, Opcode::Wide as u8);
        }
        let skip = usize::from(fits && !wide);
        for operand in [Some(slot.to_be_bytes()), amount.map(i16::to_be_bytes)].iter().flatten() {
            self.bytes.extend(&operand[skip..]);
        }
    }

    fn switch(&mut self, pc: usize, opcode: Opcode, words: &mut Words) -> Result<()> {
        let low = (opcode == Opcode::Tableswitch).then(|| words.number::<i32>()).transpose()?;
        let mut cases = Vec::new();
        while words.next_line() && !words.eat("default") && !words.eat("default:") {
            if words.peek().is_some_and(|word| word.starts_with('.')) {
                return Err("a switch must end with `default LABEL`".into());
            }
            let key = low.is_none().then(|| words.number::<i32>()).transpose()?;
            cases.push((key, Place::read(words)?));
        }
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.gap(pc, 4, Place::read(words)?);
        let count = cases.len() as i32;
        let header = low.map_or(vec![count], |low| vec![low, low.wrapping_add(count - 1)]);
        self.bytes.extend(header.into_iter().flat_map(i32::to_be_bytes));
        for (key, target) in cases {
            self.bytes.extend(key.into_iter().flat_map(i32::to_be_bytes));
            self.gap(pc, 4, target);
        }
        Ok(())
    }
}

/// The slots that a method's parameters take, or none if its descriptor is malformed.
pub(super) fn parameter_slots(descriptor: &str) -> usize {
    MethodDescriptor::parse(descriptor).map_or(0, MethodDescriptor::parameter_slots)
}

fn pool_operand(opcode: Opcode, words: &mut Words, pool: &mut Pool) -> Result<u16> {
    use Opcode::*;
    let kind = match opcode {
        LdcW => return pool.read_constant(words, None),
        Ldc2W => return pool.read_constant(words, Some('J')),
        Getstatic | Putstatic | Getfield | Putfield => MemberKind::Field,
        Invokevirtual | Invokespecial | Invokestatic => MemberKind::Method,
        _ => return pool.read_class(words),
    };
    Ok(pool.read_member(words, kind)?.0)
}
