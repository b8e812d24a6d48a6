//! The `StackMapTable` (JVMS §4.7.4): the compiler's notes for the verifier. Each frame is
//! written as a change from the one before, and the first as a change from the parameters.

use crate::error::{FormatError, Result};
use crate::{Decode, Reader, Table};

/// The types in a method's frame at one instruction.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    /// The byte that opens it, which says how the rest is packed.
    pub frame_type: u8,
    /// The first frame is at this offset; each other is this far plus one from the last.
    pub offset_delta: u16,
    /// How it differs from the frame before.
    pub kind: FrameKind<'a>,
}

/// How a frame differs from the one before. A long or double counts as one entry.
#[derive(Clone, Copy, Debug)]
pub enum FrameKind<'a> {
    /// The same locals, and an empty stack.
    Same,
    /// The same locals, and one value on the stack.
    SameLocalsOneStackItem(VerificationType),
    /// This many fewer locals, and an empty stack.
    Chop(u8),
    /// These further locals, and an empty stack.
    Append(Table<'a, VerificationType>),
    /// Everything, spelt out.
    Full {
        /// The locals, from slot zero.
        locals: Table<'a, VerificationType>,
        /// The stack, from the bottom.
        stack: Table<'a, VerificationType>,
    },
}

impl<'a> Decode<'a> for Frame<'a> {
    fn decode(reader: &mut Reader<'a>) -> Result<Self> {
        let at = reader.offset();
        let frame_type: u8 = reader.read()?;
        let offset_delta = match frame_type {
            0..=127 => u16::from(frame_type % 64),
            128..=246 => {
                return Err(FormatError::new(at, "StackMapTable has a reserved frame type"));
            }
            _ => reader.read()?,
        };
        let kind = match frame_type {
            64..=127 | 247 => FrameKind::SameLocalsOneStackItem(reader.read()?),
            248..=250 => FrameKind::Chop(251 - frame_type),
            252..=254 => FrameKind::Append(Table::of(usize::from(frame_type - 251), reader)?),
            255 => FrameKind::Full { locals: reader.read()?, stack: reader.read()? },
            _ => FrameKind::Same,
        };
        Ok(Frame { frame_type, offset_delta, kind })
    }
}

/// What a stack map says that a local or a stack entry holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VerificationType {
    /// Nothing usable.
    Top,
    /// An `int`, or anything smaller.
    Integer,
    /// A `float`.
    Float,
    /// A `double`.
    Double,
    /// A `long`.
    Long,
    /// The null reference.
    Null,
    /// `this`, before the superclass's constructor has run.
    UninitializedThis,
    /// An instance of this `Class` entry.
    Object(u16),
    /// What the `new` at this offset made, before its constructor has run.
    Uninitialized(u16),
}

impl Decode<'_> for VerificationType {
    fn decode(reader: &mut Reader<'_>) -> Result<Self> {
        let at = reader.offset();
        Ok(match reader.read::<u8>()? {
            0 => Self::Top,
            1 => Self::Integer,
            2 => Self::Float,
            3 => Self::Double,
            4 => Self::Long,
            5 => Self::Null,
            6 => Self::UninitializedThis,
            7 => Self::Object(reader.read()?),
            8 => Self::Uninitialized(reader.read()?),
            _ => return Err(FormatError::new(at, "StackMapTable has a bad verification type")),
        })
    }
}
