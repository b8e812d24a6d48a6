//! Solution: a loader that shares only what it must. The work is in the Java file beside this one.

/// The class `PluginLoader`.
pub const SOURCE: &str = include_str!("08_two_codecs.java");

#[path = "../../exercises/ch02/tests/08_two_codecs.rs"]
mod tests;
