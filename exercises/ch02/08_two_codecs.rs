//! # Two codecs (lab, about 20 minutes)
//!
//! An editor uses version 1 of a library, `codec.Codec`. Two plugins bring versions 2 and 3, and both get
//! version 1. Break delegation in `PluginLoader`, so that a plugin's own classes come first.
//!
//! Then read the new error, and mend what you broke. The plugins were packed carelessly: each has a copy of
//! the package `api`, through which the editor talks to it. What a plugin did not bring, it must still get
//! from the editor.
//!
//! - Read:  book/src/ch02/loaders.md
//! - Tests: tests/08_two_codecs.rs
//! - Run:   cargo learn two_codecs
//! - Stuck: cargo learn hint two_codecs

/// The class `PluginLoader`.
pub const SOURCE: &str = include_str!("08_two_codecs.java");

#[path = "tests/08_two_codecs.rs"]
mod tests;
