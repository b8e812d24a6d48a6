//! Step: counting what is in a heap dump, with no index and no graph.

use std::collections::BTreeMap;
use std::error::Error;

use ch12_tools::heap::format::{Cursor, Entry, Result, tag};

// ANCHOR: census
/// Prints how many records and entries there are of each kind, and the bytes that they take.
pub fn census(file: &[u8]) -> Result<String> {
    let mut kinds = BTreeMap::<_, (usize, usize)>::new();
    let mut note = |kind, bytes| {
        let (count, total) = kinds.entry(kind).or_default();
        (*count, *total) = (*count + 1, *total + bytes);
    };
    let mut records = Cursor::open(file)?;
    while !records.is_empty() {
        let (tag, mut body) = records.record()?;
        match tag {
            tag::HEAP_DUMP | tag::HEAP_DUMP_SEGMENT => {
                while !body.is_empty() {
                    let (start, entry) = (body.offset, body.entry()?);
                    note(kind_of(&entry), body.offset - start);
                }
            }
            tag::UTF8 => note("names", body.bytes.len()),
            _ => note("other records", body.bytes.len()),
        }
    }
    // ANCHOR_END: census
    let line = |(kind, (count, bytes))| format!("{count:9} {kind:22}{bytes:10} bytes\n");
    Ok(kinds.into_iter().map(line).collect())
}

fn kind_of(entry: &Entry<'_>) -> &'static str {
    match entry {
        Entry::Root(..) => "roots",
        Entry::Class(..) => "classes",
        Entry::Instance(..) => "instances",
        Entry::Objects(..) => "arrays of references",
        Entry::Primitives(..) => "arrays of primitives",
    }
}

/// Runs the step.
pub fn main() -> std::result::Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("give the name of a heap dump")?;
    print!("{}", census(&std::fs::read(path)?)?);
    Ok(())
}
