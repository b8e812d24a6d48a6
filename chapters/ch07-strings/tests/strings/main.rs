//! The string table, from Rust and from Java.

mod command;
mod steps;
mod table;
