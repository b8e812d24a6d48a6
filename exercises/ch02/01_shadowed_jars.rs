//! # Find the shadowed jars (warm-up, about 10 minutes)
//!
//! A `NoSuchMethodError` in production often means that two versions of a library are on the class
//! path, and the wrong one came first. Write the tool that finds them.
//!
//! `shadowed` takes the entries of a class path and a class's name. It returns, in order, the entries
//! whose copy of the class differs from the copy that would be loaded. An identical copy does no harm.
//!
//! - Read:  book/src/ch02/finding.md
//! - Tests: tests/01_shadowed_jars.rs
//! - Run:   cargo learn shadowed_jars
//! - Stuck: cargo learn hint shadowed_jars

use std::io;
use std::path::PathBuf;

use ch02_classloader::ClassPath;

/// The entries that hold a copy of `class` whose bytes differ from those of the copy that wins.
pub fn shadowed(entries: &[PathBuf], class: &str) -> io::Result<Vec<PathBuf>> {
    let whole = ClassPath::new(entries)?;
    todo!("compare each copy with {:?}", whole.find_class(class)?)
}

#[path = "tests/01_shadowed_jars.rs"]
mod tests;
