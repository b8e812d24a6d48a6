//! # Project: a class-file reader
//!
//! It reads from a stream, so it can never look back, and it returns plain data that borrows
//! nothing. The types that it returns are in `src/owned.rs`. All the others are yours to invent.

// SOLUTION 4
use std::io::{self, Read};
// STARTER
// use std::io::Read;
// END

use exercises_ch01::owned::*;

/// Reads one class from the front of `input`.
pub fn read(input: &mut dyn Read) -> Result<Class, Malformed> {
    // SOLUTION 1
    let input = &mut Input(input);
    if input.array()? != [0xCA, 0xFE, 0xBA, 0xBE] {
        return Err(Malformed::Magic);
    }
    let (_minor, major) = (input.u16()?, input.u16()?);
    // SOLUTION 4
    let pool = &Pool::read(input)?;
    let _access = input.u16()?;
    let mut class = Class {
        major,
        constants: pool.constants()?,
        name: pool.class(input.u16()?)?,
        superclass: pool.optional_class(input.u16()?)?,
        interfaces: input.list(|input| pool.class(input.u16()?))?,
        fields: input.list(|input| member(input, pool, false))?,
        methods: input.list(|input| member(input, pool, true))?,
        source_file: None,
    };
    for (name, body) in attributes(input, pool)? {
        if name == "SourceFile" {
            class.source_file = Some(exactly(&body, |input| pool.utf8(input.u16()?))?);
        }
    }
    Ok(class)
    // STARTER
    // Ok(Class { major, constants: Pool::read(input)?.constants()?, ..Class::default() })
    // END
    // STARTER
    // todo!("read a class from {input:p}")
    // END
}
// SOLUTION 1

struct Input<'a>(&'a mut dyn Read);

impl Input<'_> {
    fn array<const N: usize>(&mut self) -> Result<[u8; N], Malformed> {
        let mut bytes = [0; N];
        self.0.read_exact(&mut bytes).map_err(|_| Malformed::Truncated)?;
        Ok(bytes)
    }

    fn u16(&mut self) -> Result<u16, Malformed> {
        self.array().map(u16::from_be_bytes)
    }

    fn bytes(&mut self, length: u32) -> Result<Vec<u8>, Malformed> {
        // SOLUTION 4
        // The vector grows as bytes arrive, so a false length cannot make it large.
        let mut bytes = Vec::new();
        let copied = io::copy(&mut self.0.take(length.into()), &mut bytes);
        if copied.ok() == Some(length.into()) { Ok(bytes) } else { Err(Malformed::Truncated) }
        // STARTER
        // let mut bytes = vec![0; length as usize];
        // self.0.read_exact(&mut bytes).map_err(|_| Malformed::Truncated)?;
        // Ok(bytes)
        // END
    }
    // SOLUTION 4

    /// Reads a length of four bytes, and then that many bytes.
    fn block(&mut self) -> Result<Vec<u8>, Malformed> {
        let length = u32::from_be_bytes(self.array()?);
        self.bytes(length)
    }

    /// Reads a count, and then that many items.
    fn list<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T, Malformed>,
    ) -> Result<Vec<T>, Malformed> {
        (0..self.u16()?).map(|_| item(self)).collect()
    }
    // END
}

/// An entry as the file has it.
enum Entry {
    Done(Constant),
    // SOLUTION 3
    Class(u16),
    String(u16),
    NameAndType(u16, u16),
    Member(u16, u16),
    // END
}

struct Pool(Vec<Entry>);

impl Pool {
    fn read(input: &mut Input) -> Result<Pool, Malformed> {
        use Entry::Done;
        let (count, mut entries) = (input.u16()?, vec![Done(Constant::Nothing)]);
        while entries.len() < count.into() {
            let [tag] = input.array()?;
            entries.push(match tag {
                1 => {
                    let length = input.u16()?;
                    // SOLUTION 2
                    Done(Constant::Utf8(decode(&input.bytes(length.into())?)?))
                    // STARTER
                    // input.bytes(length.into()).map(|_| Done(Constant::Other(tag)))?
                    // END
                }
                3 => Done(Constant::Int(i32::from_be_bytes(input.array()?))),
                4 => Done(Constant::Float(f32::from_be_bytes(input.array()?))),
                5 => Done(Constant::Long(i64::from_be_bytes(input.array()?))),
                6 => Done(Constant::Double(f64::from_be_bytes(input.array()?))),
                // SOLUTION 3
                7 => Entry::Class(input.u16()?),
                8 => Entry::String(input.u16()?),
                9..=11 => Entry::Member(input.u16()?, input.u16()?),
                12 => Entry::NameAndType(input.u16()?, input.u16()?),
                // STARTER
                // 7 | 8 => input.bytes(2).map(|_| Done(Constant::Other(tag)))?,
                // 9..=12 => input.bytes(4).map(|_| Done(Constant::Other(tag)))?,
                // END
                15 => input.bytes(3).map(|_| Done(Constant::Other(tag)))?,
                16 | 19 | 20 => input.bytes(2).map(|_| Done(Constant::Other(tag)))?,
                17 | 18 => input.bytes(4).map(|_| Done(Constant::Other(tag)))?,
                _ => return Err(Malformed::Tag(tag)),
            });
            if matches!(tag, 5 | 6) {
                entries.push(Done(Constant::Nothing));
            }
        }
        Ok(Pool(entries))
    }

    fn constants(&self) -> Result<Vec<Constant>, Malformed> {
        self.0.iter().map(|entry| self.resolve(entry)).collect()
    }

    fn resolve(&self, entry: &Entry) -> Result<Constant, Malformed> {
        Ok(match *entry {
            Entry::Done(ref constant) => constant.clone(),
            // SOLUTION 3
            Entry::Class(name) => Constant::Class(self.utf8(name)?),
            Entry::String(text) => Constant::String(self.utf8(text)?),
            Entry::NameAndType(name, descriptor) => {
                Constant::NameAndType { name: self.utf8(name)?, descriptor: self.utf8(descriptor)? }
            }
            Entry::Member(class, rest) => match self.entry(rest)? {
                &Entry::NameAndType(name, descriptor) => Constant::Member {
                    class: self.class(class)?,
                    name: self.utf8(name)?,
                    descriptor: self.utf8(descriptor)?,
                },
                _ => return Err(Malformed::Index(rest)),
            },
            // END
        })
    }
    // SOLUTION 3

    fn entry(&self, index: u16) -> Result<&Entry, Malformed> {
        self.0.get(usize::from(index)).ok_or(Malformed::Index(index))
    }

    fn utf8(&self, index: u16) -> Result<String, Malformed> {
        match self.entry(index)? {
            Entry::Done(Constant::Utf8(text)) => Ok(text.clone()),
            _ => Err(Malformed::Index(index)),
        }
    }

    fn class(&self, index: u16) -> Result<String, Malformed> {
        match self.entry(index)? {
            Entry::Class(name) => self.utf8(*name),
            _ => Err(Malformed::Index(index)),
        }
    }
    // END
    // SOLUTION 4

    fn optional_class(&self, index: u16) -> Result<Option<String>, Malformed> {
        (index != 0).then(|| self.class(index)).transpose()
    }

    fn literal(&self, index: u16) -> Result<Constant, Malformed> {
        use Constant::{Double, Float, Int, Long, String};
        match self.resolve(self.entry(index)?)? {
            literal @ (Int(_) | Float(_) | Long(_) | Double(_) | String(_)) => Ok(literal),
            _ => Err(Malformed::Index(index)),
        }
    }
    // END
}
// END
// SOLUTION 2

/// Decodes modified UTF-8 to Java's `char`s, and those to a `String`.
fn decode(mut bytes: &[u8]) -> Result<String, Malformed> {
    let mut units = Vec::with_capacity(bytes.len());
    while let [first, rest @ ..] = bytes {
        let (mut unit, more) = match *first {
            0x01..=0x7F => (u16::from(*first), 0),
            0xC0..=0xDF => (u16::from(first & 0x1F), 1),
            0xE0..=0xEF => (u16::from(first & 0x0F), 2),
            _ => return Err(Malformed::Text),
        };
        let (tail, rest) = rest.split_at_checked(more).ok_or(Malformed::Text)?;
        for byte in tail {
            if byte & 0xC0 != 0x80 {
                return Err(Malformed::Text);
            }
            unit = unit << 6 | u16::from(byte & 0x3F);
        }
        units.push(unit);
        bytes = rest;
    }
    Ok(String::from_utf16_lossy(&units))
}
// END
// SOLUTION 4

const STATIC: u16 = 0x0008;

fn member(input: &mut Input, pool: &Pool, is_method: bool) -> Result<Member, Malformed> {
    let mut member = Member {
        access: input.u16()?,
        name: pool.utf8(input.u16()?)?,
        descriptor: pool.utf8(input.u16()?)?,
        ..Member::default()
    };
    for (name, body) in attributes(input, pool)? {
        match name.as_str() {
            "ConstantValue" if !is_method && member.access & STATIC != 0 => {
                member.value = Some(exactly(&body, |input| pool.literal(input.u16()?))?);
            }
            // SOLUTION 5
            "Code" if is_method => member.code = Some(exactly(&body, |input| code(input, pool))?),
            // END
            _ => {}
        }
    }
    Ok(member)
}

/// The name and the body of each attribute in a list.
fn attributes(input: &mut Input, pool: &Pool) -> Result<Vec<(String, Vec<u8>)>, Malformed> {
    input.list(|input| Ok((pool.utf8(input.u16()?)?, input.block()?)))
}

/// Reads an attribute's body, all of which `read` must use.
fn exactly<T>(
    mut body: &[u8],
    read: impl FnOnce(&mut Input) -> Result<T, Malformed>,
) -> Result<T, Malformed> {
    match read(&mut Input(&mut body)) {
        Err(Malformed::Truncated) => Err(Malformed::Length),
        Ok(_) if !body.is_empty() => Err(Malformed::Length),
        outcome => outcome,
    }
}
// END
// SOLUTION 5

fn code(input: &mut Input, pool: &Pool) -> Result<Code, Malformed> {
    let mut code = Code {
        max_stack: input.u16()?,
        max_locals: input.u16()?,
        bytecode: input.block()?,
        handlers: input.list(|input| {
            let (start, end, target) = (input.u16()?, input.u16()?, input.u16()?);
            Ok(Handler { start, end, target, catches: pool.optional_class(input.u16()?)? })
        })?,
        lines: Vec::new(),
    };
    for (name, body) in attributes(input, pool)? {
        if name == "LineNumberTable" {
            let rows = |input: &mut Input| input.list(|input| Ok((input.u16()?, input.u16()?)));
            code.lines.extend(exactly(&body, rows)?);
        }
    }
    code.lines.sort_by_key(|&(start, _)| start);
    Ok(code)
}
// END

#[path = "../../exercises/ch01/tests/50_class_reader.rs"]
mod tests;
