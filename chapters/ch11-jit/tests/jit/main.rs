//! The compilers, against the interpreter and against what they promise.

mod book;
mod figures;
#[rustfmt::skip] // its tables read better in rows
mod generate;
mod life;
mod passes;
mod random;
mod samples;
mod steps;

const VM: &str = env!("CARGO_BIN_EXE_ch11-jit");
