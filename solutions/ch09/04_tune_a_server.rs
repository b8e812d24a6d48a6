//! Solution: a young generation that fits its server. The work is in the file of flags beside this one.

/// The VM's options.
pub const FLAGS: &str = include_str!("04_tune_a_server.flags");

#[path = "../../exercises/ch09/tests/04_tune_a_server.rs"]
mod tests;
