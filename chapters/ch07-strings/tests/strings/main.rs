//! The string table, from Rust and from Java.

mod command;
mod figures;
mod steps;
mod table;
