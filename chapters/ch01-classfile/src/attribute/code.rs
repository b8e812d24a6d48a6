//! A method's body (JVMS §4.7.3), and the tables that tie it to its source.

use crate::error::Result;
use crate::reader::structures;
use crate::{Attributes, ConstantPool, Decode, Instructions, Reader, Table};

// ANCHOR: code
/// The `Code` attribute.
#[derive(Clone, Copy, Debug)]
pub struct Code<'a> {
    /// The most slots that the operand stack ever holds.
    pub max_stack: u16,
    /// The number of slots for `this`, the parameters and the local variables.
    pub max_locals: u16,
    /// The instructions.
    pub bytecode: &'a [u8],
    /// Where exceptions go. The first row that matches wins.
    pub exception_table: Table<'a, Handler>,
    /// Line numbers, variable names and stack maps.
    pub attributes: Attributes<'a>,
}
// ANCHOR_END: code

impl<'a> Decode<'a> for Code<'a> {
    fn decode(reader: &mut Reader<'a>) -> Result<Self> {
        Ok(Code {
            max_stack: reader.read()?,
            max_locals: reader.read()?,
            bytecode: reader.read::<u32>().and_then(|length| reader.take(length as usize))?,
            exception_table: reader.read()?,
            attributes: reader.read()?,
        })
    }
}

impl<'a> Code<'a> {
    /// The decoded instructions, each with its offset.
    pub fn instructions(&self) -> Instructions<'a> {
        Instructions::new(self.bytecode)
    }

    /// The source line of the instruction at `pc`, if the compiler recorded it.
    pub fn line_at(&self, pool: &ConstantPool<'_>, pc: usize) -> Option<u16> {
        let before = self.attributes.line_numbers(pool).filter(|row| usize::from(row.start) <= pc);
        // Of rows that tie, HotSpot takes the first at `pc` itself and otherwise the last.
        let nearest = before.reduce(|best, row| {
            if usize::from(best.start) == pc || row.start < best.start { best } else { row }
        });
        nearest.map(|row| row.line)
    }
}

structures! {
    /// A row of the exception table.
    pub struct Handler {
        /// The first offset that it covers.
        pub start: u16,
        /// The first offset that it no longer covers.
        pub end: u16,
        /// Where execution continues.
        pub handler: u16,
        /// The `Class` that it catches, or zero for everything.
        pub catch_type: u16,
    }

    /// A row of a `LineNumberTable`.
    pub struct LineNumber {
        /// The offset at which the line's code begins.
        pub start: u16,
        /// The line in the source file.
        pub line: u16,
    }

    /// A row of a `LocalVariableTable` or `LocalVariableTypeTable`.
    pub struct LocalVariable {
        /// The first offset at which the variable has a value.
        pub start: u16,
        /// For how many bytes of code it keeps one.
        pub length: u16,
        /// Its name, as a `Utf8` entry.
        pub name_index: u16,
        /// Its descriptor or signature, as a `Utf8` entry.
        pub descriptor_index: u16,
        /// The slot that holds it.
        pub slot: u16,
    }
}
