//! # Whose symbol is this? (warm-up, about 15 minutes)
//!
//! A profiler has found that your program spends its time in `Java_my_1app_Codec_00024Fast_pack`.
//! Write `demangle`, which turns such a symbol back into `my_app.Codec$Fast.pack`.
//!
//! You need handle only short symbols, which have no parameter types. Return `None` if the symbol
//! does not start with `Java_`, or has an escape that is cut short or is not hexadecimal.
//!
//! - Read:  book/src/ch05/outward.md
//! - Tests: tests/01_demangle.rs
//! - Run:   cargo learn demangle
//! - Stuck: cargo learn hint demangle

/// The class and the method that a short JNI symbol names, as in `java.io.File.length`.
pub fn demangle(symbol: &str) -> Option<String> {
    todo!("demangle {symbol}")
}

#[path = "tests/01_demangle.rs"]
mod tests;
