//! Chapter 1: the class file, which is all that a JVM ever sees of a program.
//!
//! [`ClassFile::parse`] finds where the parts of a file lie and copies none of them. Constants,
//! attributes and instructions are decoded when somebody asks for them, so the methods that never
//! run cost next to nothing.
//!
//! # Invariants
//!
//! - No input makes this crate panic. Bad bytes give a [`FormatError`] that carries their offset.
//! - A parsed file is well *framed*: every count and length stays inside it, and all its text
//!   decodes. Whether it is *legal* is a second question, which [`ClassFile::check`] answers.
//! - Text is `&str`, and nothing is lost on the way there or back: see [`text`].
//!
//! # Reading order
//!
//! 1. `reader.rs` and `class.rs`: big-endian numbers, and the outline of a file.
//! 2. `pool.rs`, `text.rs` and `descriptor.rs`: constants, names and types.
//! 3. `table.rs` and `attribute/`: everything else that a class says about itself.
//! 4. `opcode.rs`, `operands.rs` and `instruction.rs`: bytecode, from spelling to meaning.
//! 5. `check/`: the rules that a well-framed file can still break.
//! 6. `javap/`, `dump.rs`, `assembler/` and `command.rs`: tools, which the VM does not need.

#![forbid(unsafe_code)]

mod access;
pub mod assembler;
pub mod attribute;
mod check;
mod class;
pub mod command;
mod constant;
pub mod descriptor;
pub mod dump;
mod error;
pub mod instruction;
pub mod javap;
pub mod opcode;
pub mod operands;
pub mod pool;
mod reader;
mod table;
pub mod text;
mod version;

pub use access::Access;
pub use assembler::{AssemblyError, assemble};
pub use attribute::{Attribute, Attributes, Code, Handler};
pub use class::{ClassFile, MAGIC, Member};
pub use descriptor::{BasicType, FieldType, MethodDescriptor};
pub use error::{ErrorKind, FormatError};
pub use instruction::{Instruction, Instructions, Kind};
pub use opcode::Opcode;
pub use pool::{Constant, ConstantPool, HandleKind, MemberKind, MemberRef};
pub use reader::{Decode, Reader};
pub use table::{Rows, Table};
pub use version::Version;
