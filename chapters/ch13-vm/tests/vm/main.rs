//! The finished VM, judged from outside by what HotSpot does with the same command line.

mod bad_input;
mod book;
mod bytecode;
mod command_line;
mod desk;
mod jni;
mod samples;

const SIPHON: &str = env!("CARGO_BIN_EXE_siphon");
