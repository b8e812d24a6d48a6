//! The compilers, against the interpreter and against what they promise.

#[rustfmt::skip] // its tables read better in rows
mod generate;
mod random;

const VM: &str = env!("CARGO_BIN_EXE_ch11-jit");
