//! Step 2: calling C functions whose types are known only at run time.
//!
//! `cargo run -p ch05-natives --example call_c`

use anyhow::{Context, Error};
use ch03_runtime::prelude::*;
use ch05_natives::jni::abi::Arguments;
use ch05_natives::libjvm;

/// Calls three functions of C's mathematics library, and prints what they return.
pub fn main() -> anyhow::Result<()> {
    ch03_runtime::vm().run(|t| {
        // ANCHOR: calls
        let libm = libjvm::open("libm.so.6".as_ref()).map_err(Error::msg)?;
        let calls: [(&str, &[Value], BasicType); 3] = [
            ("ldexp", args![1.5f64, 4], BasicType::Double),
            ("ldexp", args![4, 1.5f64], BasicType::Double),
            ("lroundf", args![2.5f32], BasicType::Long),
        ];
        for (name, values, returns) in calls {
            let function = libm.find(name).context("libm lacks a function")?;
            let mut arguments = Arguments::default();
            values.iter().for_each(|&value| arguments.push(value));
            // SAFETY: each function finds what it takes in the registers where it looks.
            let result = unsafe { arguments.call(function) };
            println!("{name}{values:?} = {:?}", result.read(t, returns));
        }
        // ANCHOR_END: calls
        Ok(())
    })?
}
