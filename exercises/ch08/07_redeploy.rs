//! # Redeploy (lab, about 25 minutes)
//!
//! A server runs out of Metaspace after some hundreds of deployments. Change `Container` until
//! `-Xlog:class+unload` shows every old application going, the last one too. Three things hold on to them,
//! and the number that are left tells you something about each.
//!
//! It must still scan each application only once, set the context loader during a request, and list the last
//! five failures. `java.lang.ClassValue` may be of use.
//!
//! - Read:  book/src/ch08/unloading.md
//! - Tests: tests/07_redeploy.rs
//! - Run:   cargo learn redeploy
//! - Stuck: cargo learn hint redeploy

/// The class `Container`.
pub const SOURCE: &str = include_str!("07_redeploy.java");

#[path = "tests/07_redeploy.rs"]
mod tests;
