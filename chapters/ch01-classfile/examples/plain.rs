//! Step 5: the parser that anyone would write first, which copies everything it reads. It is here
//! to be measured against the real one, and the tests check that the two agree.

mod library;

use std::fmt::Write;
use std::hint::black_box;
use std::time::Instant;

use anyhow::{Result, bail};
use ch01_classfile::pool::tag;
use ch01_classfile::{ClassFile, Reader, text};

// ANCHOR: types
#[derive(Debug, PartialEq)]
pub(crate) enum Constant {
    Unusable,
    Text(String),
    Other(u8, u64),
}

#[derive(Debug, PartialEq)]
pub(crate) struct Member {
    pub header: [u16; 3],
    pub attributes: Vec<(u16, Vec<u8>)>,
}
// ANCHOR_END: types

#[derive(Debug, PartialEq)]
pub(crate) struct Class {
    pub pool: Vec<Constant>,
    pub header: [u16; 3],
    pub interfaces: Vec<u16>,
    pub fields: Vec<Member>,
    pub methods: Vec<Member>,
    pub attributes: Vec<(u16, Vec<u8>)>,
}

// ANCHOR: list
fn list<T>(reader: &mut Reader, row: fn(&mut Reader) -> Result<T>) -> Result<Vec<T>> {
    let count: u16 = reader.read()?;
    let mut rows = Vec::with_capacity(count.into());
    for _ in 0..count {
        rows.push(row(reader)?);
    }
    Ok(rows)
}

fn attribute(reader: &mut Reader) -> Result<(u16, Vec<u8>)> {
    let (name, length): (u16, u32) = (reader.read()?, reader.read()?);
    Ok((name, reader.take(length as usize)?.to_vec()))
}
// ANCHOR_END: list

fn header(reader: &mut Reader) -> Result<[u16; 3]> {
    Ok([reader.read()?, reader.read()?, reader.read()?])
}

fn member(reader: &mut Reader) -> Result<Member> {
    Ok(Member { header: header(reader)?, attributes: list(reader, attribute)? })
}

fn constant(reader: &mut Reader) -> Result<Constant> {
    let kind = reader.read()?;
    let size = match kind {
        tag::UTF8 => {
            let length: u16 = reader.read()?;
            let text = text::from_modified_utf8(reader.take(length.into())?)?;
            return Ok(Constant::Text(text.into_owned()));
        }
        7 | 8 | 16 | 19 | 20 => 2,
        15 => 3,
        3 | 4 | 9..=12 | 17 | 18 => 4,
        5 | 6 => 8,
        _ => bail!("unknown constant tag {kind}"),
    };
    let bits = reader.take(size)?.iter().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
    Ok(Constant::Other(kind, bits))
}

pub(crate) fn parse(bytes: &[u8]) -> Result<Class> {
    let reader = &mut Reader::at(bytes, 8);
    let count = usize::from(reader.read::<u16>()?);
    let mut pool = Vec::with_capacity(count);
    while pool.len() < count {
        pool.push(match pool.last() {
            None | Some(Constant::Other(tag::LONG | tag::DOUBLE, _)) => Constant::Unusable,
            _ => constant(reader)?,
        });
    }
    Ok(Class {
        pool,
        header: header(reader)?,
        interfaces: list(reader, |reader| Ok(reader.read()?))?,
        fields: list(reader, member)?,
        methods: list(reader, member)?,
        attributes: list(reader, attribute)?,
    })
}

/// Something to do with the bytes of a class, which says whether it went well.
type Work = fn(&[u8]) -> bool;

const CONTESTANTS: [(&str, Work); 3] = [
    ("plain parser", |bytes| black_box(parse(bytes)).is_ok()),
    ("ClassFile::parse", |bytes| black_box(ClassFile::parse(bytes)).is_ok()),
    ("parse and check", |bytes| ClassFile::parse(bytes).and_then(|class| class.check()).is_ok()),
];

pub(crate) fn report(classes: &[Vec<u8>]) -> Result<String> {
    let mut out =
        format!("{:18}{:>12}{:>18}\n", "for each class", "allocations", "bytes allocated");
    for (name, work) in CONTESTANTS {
        let heap = allocation_counter::measure(|| assert!(classes.iter().all(|it| work(it))));
        let classes = classes.len() as u64;
        let (count, bytes) = (heap.count_total / classes, heap.bytes_total / classes / 100 * 100);
        writeln!(out, "{name:18}{count:12}{bytes:18}")?;
    }
    Ok(out)
}

fn main() -> Result<()> {
    let classes = library::java_base();
    print!("{}", report(&classes)?);
    if std::env::args().any(|argument| argument == "--time") {
        for (name, work) in CONTESTANTS {
            let round = |_| {
                let start = Instant::now();
                assert!(classes.iter().all(|it| work(it)));
                start.elapsed()
            };
            let best = (0..10).map(round).min().unwrap_or_default();
            println!("{name:18}{best:>10.1?} for all {}, at best", classes.len());
        }
    }
    Ok(())
}
