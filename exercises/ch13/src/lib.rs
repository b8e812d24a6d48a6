//! What chapter 13's exercises share: a way to boot the whole VM inside a test.

#[path = "../../../chapters/ch06-invokedynamic/examples/lab/mod.rs"]
pub mod lab;
