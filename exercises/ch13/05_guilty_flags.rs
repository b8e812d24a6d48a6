//! # The guilty flags (stretch, about 35 minutes)
//!
//! A report says that the VM fails, and comes with a start-up script of a thousand flags. Write the tool that cuts such a
//! list down, until the failure would go away if any one more were dropped.
//!
//! Each question to `fails` is a run of the program, so you may ask about 25 for each flag that turns out to be guilty. It
//! may take several flags together to cause the failure, and one flag may hide it, or make another matter.
//!
//! - Read:  book/src/ch13/applications.md
//! - Tests: tests/05_guilty_flags.rs
//! - Run:   cargo learn guilty_flags
//! - Stuck: cargo learn hint guilty_flags

/// Some of `flags`, in their order, with which the run still `fails`, and from which no single one
/// can be dropped. The run fails with all of them.
pub fn shrink<'f>(flags: &[&'f str], mut fails: impl FnMut(&[&str]) -> bool) -> Vec<&'f str> {
    todo!("shrink {flags:?}, for which `fails` says {}", fails(flags))
}

#[path = "tests/05_guilty_flags.rs"]
mod tests;
