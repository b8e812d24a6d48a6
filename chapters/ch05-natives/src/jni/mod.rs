//! The Java Native Interface.

mod enter;

pub use enter::{c_text, serve, with_current};
