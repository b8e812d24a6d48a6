//! # Count the crossings (measure, about 15 minutes)
//!
//! Everybody says to wrap a `FileOutputStream` in a `BufferedOutputStream`. Find out what that saves.
//!
//! `Counting` fills the same seam as the chapter's `Jni`, and so far only passes the work on. Make it
//! count every call of every native method in `CALLS`, under the name of the method's class, a dot,
//! and the method's own name. Before you read the tests, predict the counts for 100,000 bytes.
//!
//! - Read:  book/src/ch05/moving.md
//! - Tests: tests/04_count_crossings.rs
//! - Run:   cargo learn count_crossings
//! - Stuck: cargo learn hint count_crossings

use std::collections::BTreeMap;
use std::sync::Mutex;

use ch03_runtime::native::NativeFn;
use ch03_runtime::prelude::*;
use ch03_runtime::seam::Libraries;
use ch05_natives::jni::Jni;

/// How often each native method has been called, by names such as `java.io.File.length`.
pub static CALLS: Mutex<BTreeMap<String, u64>> = Mutex::new(BTreeMap::new());

/// Finds native methods as [`Jni`] does, and counts their calls in [`CALLS`].
pub struct Counting;

impl Libraries for Counting {
    fn find(&self, t: &mut Thread, method: MethodRef) -> Result<NativeFn> {
        let body = Jni.find(t, method)?;
        Ok(body) // this finds the method, but counts nothing
    }
}

#[path = "tests/04_count_crossings.rs"]
mod tests;
