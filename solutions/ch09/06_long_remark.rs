//! Solution: a remark with little to walk through. The work is in the file of flags beside this one.

/// The VM's options.
pub const FLAGS: &str = include_str!("06_long_remark.flags");

#[path = "../../exercises/ch09/tests/06_long_remark.rs"]
mod tests;
