//! Solution: counting the calls that cross from Java to C.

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
        // SOLUTION
        let name = format!("{}.{}", method.class, method.name());
        Ok(Box::leak(Box::new(move |t: &mut Thread, method, arguments: &[Value]| {
            *CALLS.lock().unwrap().entry(name.clone()).or_default() += 1;
            body(t, method, arguments)
        })))
        // STARTER
        // Ok(body) // this finds the method, but counts nothing
        // END
    }
}

#[path = "../../exercises/ch05/tests/04_count_crossings.rs"]
mod tests;
