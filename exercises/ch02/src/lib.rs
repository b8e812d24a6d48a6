//! What chapter 2's exercises share.

pub mod plugins;
pub mod site;
