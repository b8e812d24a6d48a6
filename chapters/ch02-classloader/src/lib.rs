//! Chapter 2: from a name to a class that is safe to run.
//!
//! This crate holds the *rules* of loading and linking, and none of the memory. A VM supplies
//! classes through [`LoadedClass`] and runs Java through [`Host`].
//!
//! # Invariants
//!
//! - A class is a name *and* a defining loader. A name means one class to a loader for ever.
//! - No lock is held across a call to the host, which may run Java and collect garbage.
//! - Code that passes [`verify()`] cannot misuse a type, a local, the stack or a jump.
//!
//! # Reading order
//!
//! 1. `jdk.rs`, `image.rs` and `class_path.rs`: where the bytes are.
//! 2. `class.rs` and `host.rs`: what we ask of the VM.
//! 3. `dictionary.rs`, `load.rs`, `supertypes.rs` and `constraints.rs`: loading.
//! 4. `verify/`: the proof that code is type-safe.
//! 5. `layout.rs` and `dispatch/`: where fields go, and which method a call reaches.
//! 6. `lab/`: a small host, on which all of this runs without a VM.

#![deny(unsafe_code)]

mod class;
mod class_path;
mod constraints;
mod dictionary;
pub mod dispatch;
mod error;
mod host;
mod image;
mod jdk;
pub mod lab;
pub mod layout;
mod load;
mod supertypes;
pub mod verify;

pub use class::{LoadedClass, Member, package_of};
pub use class_path::{ClassPath, Found, expand_wildcards};
pub use constraints::{Constraints, constrain, constrain_overrides};
pub use dictionary::Dictionary;
pub use error::{ErrorKind, LinkageError};
pub use host::{Host, Lookup};
pub use image::{Image, ImageClass};
pub use jdk::{Jdk, JdkError, SUPPORTED};
pub use load::{load, record, require, whereabouts};
pub use supertypes::{Supertypes, resolve_supertypes};
pub use verify::verify;
