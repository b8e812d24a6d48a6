//! Step 4: a `libjvm.so` with one working function, which is enough to fool `libjava.so`.
//!
//! `cargo run -p ch05-natives --example impostor`

use anyhow::{Context, Error};
use ch03_runtime::prelude::*;
use ch05_natives::jni::{self, abi::Arguments};
use ch05_natives::{libjvm, plain_exports};

// ANCHOR: export
plain_exports! {
    fn JVM_ActiveProcessorCount() -> i32 {
        println!("libjava.so has called Rust");
        1000
    }
}
// ANCHOR_END: export

/// Loads `libjava.so` without our library and then with it, and calls one of its natives.
pub fn main() -> anyhow::Result<()> {
    // ANCHOR: main
    libjvm::provide(ch03_runtime::vm(), PLAIN_EXPORTS).run(|t| {
        let path = t.vm.jdk.home().join("lib/libjava.so");
        println!("at first: {}", libjvm::open(&path).err().unwrap_or("it loads".into()));

        jni::load_runtime(t).map_err(|_| Error::msg(t.describe(t.catch())))?;
        let libjava = libjvm::open(&path).map_err(Error::msg)?;
        let native = libjava.find("Java_java_lang_Runtime_availableProcessors");
        // SAFETY: this native never looks at its arguments.
        let count = unsafe { Arguments::default().call(native.context("it has moved")?) };
        println!("availableProcessors() = {:?}", count.read(t, BasicType::Int));
        Ok(())
    })?
    // ANCHOR_END: main
}
