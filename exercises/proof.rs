//! One chapter's proof that each solution passes its tests, and that each starter compiles and
//! fails as its notes say. `prove.rs` writes the modules, so a chapter costs one link.

include!(concat!(env!("OUT_DIR"), "/proof.rs"));
