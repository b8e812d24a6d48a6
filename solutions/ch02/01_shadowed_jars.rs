//! Solution: finding the copies of a class that will never be loaded.

use std::io;
use std::path::PathBuf;

use ch02_classloader::ClassPath;

/// The entries that hold a copy of `class` whose bytes differ from those of the copy that wins.
pub fn shadowed(entries: &[PathBuf], class: &str) -> io::Result<Vec<PathBuf>> {
    let whole = ClassPath::new(entries)?;
    // SOLUTION
    let Some(winner) = whole.find_class(class)? else { return Ok(Vec::new()) };
    let mut losers = Vec::new();
    for entry in entries {
        let alone = ClassPath::new([entry])?;
        if alone.find_class(class)?.is_some_and(|copy| copy.bytes != winner.bytes) {
            losers.push(entry.clone());
        }
    }
    Ok(losers)
    // STARTER
    // todo!("compare each copy with {:?}", whole.find_class(class)?)
    // END
}

#[path = "../../exercises/ch02/tests/01_shadowed_jars.rs"]
mod tests;
