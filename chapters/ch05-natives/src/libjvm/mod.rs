//! Standing in for `libjvm.so`.

#[macro_use]
mod export;

pub use export::{Export, FromC, IntoC};
