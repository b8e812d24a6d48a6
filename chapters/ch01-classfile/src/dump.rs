//! A hex dump that says what every byte of a class file is for.
//!
//! It knows only how long each part is, and lays the parts end to end. If the parser had
//! misplaced anything, the notes would drift away from their bytes.

use std::fmt::Write;

use crate::error::Result;
use crate::javap::code::{operands, spellings};
use crate::javap::constants::stored;
use crate::javap::declarations::{CLASS_FLAGS, FIELD_FLAGS, FlagNames, METHOD_FLAGS, flag_names};
use crate::javap::printable;
use crate::{Access, Attribute, Attributes, ClassFile, Code, Member};

const BYTES_IN_A_ROW: usize = 10;

/// A run of bytes with one purpose.
#[derive(Clone, Debug)]
pub struct Piece {
    /// Where it lies in the file.
    pub bytes: std::ops::Range<usize>,
    /// How many structures enclose it.
    pub depth: usize,
    /// What it is.
    pub note: String,
}

/// Cuts a class file into pieces, which follow one another with no gaps.
pub fn pieces(class: &ClassFile) -> Result<Vec<Piece>> {
    let mut cutter = Cutter { class, pieces: Vec::new(), end: 0 };
    cutter.class()?;
    Ok(cutter.pieces)
}

/// Each piece of a class file: its offset in decimal, its bytes in hex, and its purpose.
pub fn hex_dump(bytes: &[u8]) -> Result<String> {
    let mut text = String::new();
    for Piece { bytes: range, depth, note } in pieces(&ClassFile::parse(bytes)?)? {
        let mut rows = bytes[range.clone()]
            .chunks(BYTES_IN_A_ROW)
            .map(|row| row.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(" "));
        let (first, width) = (rows.next().unwrap_or_default(), 3 * BYTES_IN_A_ROW + 2 * depth);
        _ = writeln!(text, "{:5}  {first:width$} {}", range.start, printable(note.trim_end()));
        rows.for_each(|row| _ = writeln!(text, "       {row}"));
    }
    Ok(text)
}

struct Cutter<'c> {
    class: &'c ClassFile<'c>,
    pieces: Vec<Piece>,
    end: usize,
}

impl Cutter<'_> {
    fn cut(&mut self, length: usize, depth: usize, note: impl Into<String>) {
        let bytes = self.end..self.end + length;
        self.end = bytes.end;
        self.pieces.push(Piece { bytes, depth, note: note.into() });
    }

    fn flags(&mut self, depth: usize, access: Access, names: FlagNames) {
        let names: Vec<_> = flag_names(access.bits(), names).collect();
        self.cut(2, depth, format!("flags: {}", names.join(" ")));
    }

    /// A pool index, and the name that it leads to if it leads to one.
    fn reference(&mut self, depth: usize, label: &str, index: u16) {
        let pool = &self.class.pool;
        let name = pool.class_name(index).or_else(|_| pool.utf8(index)).unwrap_or_default();
        self.cut(2, depth, format!("{label}: #{index} {name}"));
    }

    fn class(&mut self) -> Result<()> {
        let (class, pool) = (self.class, &self.class.pool);
        self.cut(4, 0, "magic");
        self.cut(4, 0, format!("version: {}", class.version));
        self.cut(2, 0, format!("constant pool count: {}", pool.len()));
        let ends = pool.indexes().skip(1).map(|index| pool.offset(index));
        for (index, end) in pool.indexes().zip(ends.chain([class.access_offset()])) {
            let constant = pool.get(index)?;
            self.cut(
                end - self.end,
                1,
                format!("#{index} {} {}", constant.kind_name(), stored(constant)),
            );
        }
        self.flags(0, class.access, CLASS_FLAGS);
        self.reference(0, "this class", class.this_class);
        self.reference(0, "superclass", class.super_class);
        self.cut(2, 0, format!("interfaces: {}", class.interfaces.len()));
        class.interfaces.iter().for_each(|index| self.reference(1, "interface", index));
        self.members("fields", &class.fields, FIELD_FLAGS)?;
        self.members("methods", &class.methods, METHOD_FLAGS)?;
        self.attributes(0, class.attributes)
    }

    fn members(&mut self, label: &str, members: &[Member], names: FlagNames) -> Result<()> {
        self.cut(2, 0, format!("{label}: {}", members.len()));
        for member in members {
            self.flags(1, member.access, names);
            self.reference(1, "name", member.name_index);
            self.reference(1, "descriptor", member.descriptor_index);
            self.attributes(1, member.attributes)?;
        }
        Ok(())
    }

    fn attributes(&mut self, depth: usize, attributes: Attributes) -> Result<()> {
        self.cut(2, depth, format!("attributes: {}", attributes.len()));
        attributes.iter().try_for_each(|attribute| self.attribute(depth + 1, attribute))
    }

    fn attribute(&mut self, depth: usize, attribute: Attribute) -> Result<()> {
        let (pool, length) = (&self.class.pool, attribute.bytes().len());
        let name = pool.utf8(attribute.name_index)?;
        self.cut(6, depth, format!("#{} {name}, {length} bytes", attribute.name_index));
        match name {
            "Code" if depth == 2 => self.code(depth + 1, attribute.decode_as(pool)?)?,
            "SourceFile" | "Signature" | "NestHost" | "ConstantValue" => {
                self.reference(depth + 1, "value", attribute.decode_as(pool)?);
            }
            "LineNumberTable" => {
                let rows: crate::Table<crate::attribute::LineNumber> = attribute.decode_as(pool)?;
                self.cut(2, depth + 1, format!("rows: {}", rows.len()));
                for row in rows {
                    self.cut(4, depth + 2, format!("from {}: line {}", row.start, row.line));
                }
            }
            _ if length > 0 => self.cut(length, depth + 1, "contents"),
            _ => {}
        }
        Ok(())
    }

    fn code(&mut self, depth: usize, code: Code) -> Result<()> {
        self.cut(
            4,
            depth,
            format!("max stack: {}, max locals: {}", code.max_stack, code.max_locals),
        );
        self.cut(4, depth, format!("code length: {}", code.bytecode.len()));
        let instructions = spellings(&code)?;
        let ends = instructions.iter().skip(1).map(|(pc, _)| *pc).chain([code.bytecode.len()]);
        for ((pc, spelling), end) in instructions.iter().zip(ends) {
            let (name, operands) = (spelling.opcode.mnemonic(), operands(spelling).0);
            let operands = operands.trim_start_matches(['{', '/', ' ']);
            self.cut(end - pc, depth + 1, format!("{pc}: {name} {operands}"));
        }
        self.cut(2, depth, format!("exception handlers: {}", code.exception_table.len()));
        for row in code.exception_table {
            let (start, end, class, handler) = (row.start, row.end, row.catch_type, row.handler);
            self.cut(8, depth + 1, format!("from {start} to {end}, #{class} goes to {handler}"));
        }
        self.attributes(depth, code.attributes)
    }
}
