//! Chapter 1's tests. The oracles are HotSpot, for what is legal, and javap, for what it means.

mod assembler;
mod book;
mod check;
mod command;
mod figures;
mod hotspot;
mod javap;
mod mutation;
mod opcodes;
mod parser;

#[path = "../../examples/library/mod.rs"]
mod library;

/// The chapter's step programs, whose `main`s only read a file and print a report.
#[path = "../../examples"]
#[allow(dead_code, clippy::duplicate_mod, reason = "each is a program of its own")]
mod steps {
    #[path = "census.rs"]
    pub mod census;
    pub mod header;
    pub mod instructions;
    pub mod members;
    #[path = "plain.rs"]
    pub mod plain;
    pub mod pool;
}

use std::sync::OnceLock;

use jdk_samples::Classes;

/// The class that the book dissects, as JDK 17 compiled it.
const HELLO: &[u8] = include_bytes!("../../../../jdk-samples/ch01/Hello.class");

/// Classes that between them use every attribute that javac writes.
fn everything() -> Classes {
    let source = [("Everything.java", include_str!("../java/Everything.java"))];
    jdk_samples::compile_files(&source, &["-g", "-parameters"]).unwrap()
}

fn java_base() -> &'static [Vec<u8>] {
    static CLASSES: OnceLock<Vec<Vec<u8>>> = OnceLock::new();
    CLASSES.get_or_init(library::java_base)
}

/// The class files of `java.base`, or in a full run those of the whole JDK.
fn jdk_files() -> Vec<std::path::PathBuf> {
    library::files(if jdk_samples::full() { ".*" } else { "java.base" })
}
