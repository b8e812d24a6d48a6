//! The rules for a `Code` attribute and its tables (JVMS §4.7.3, §4.7.12 to §4.7.14). Offsets
//! only have to lie within the code here. The verifier asks whether they start instructions.

use super::attributes::Place;
use super::{Checker, Role, find_duplicate};
use crate::attribute::{LineNumber, LocalVariable};
use crate::error::{FormatError, Result, ensure};
use crate::pool::tag;
use crate::{Code, Table};

/// What tells one local variable from another (name, slot, start and length), and where its row is.
type Variable = ([u16; 4], usize);

impl Checker<'_, '_> {
    pub(super) fn code(&mut self, code: Code, arguments: usize, at: usize) -> Result<()> {
        let (pool, length) = (self.pool, code.bytecode.len());
        ensure!(arguments <= code.max_locals.into(), at + 2, "Arguments can't fit into locals");
        ensure!((1..=0xFFFF).contains(&length), at + 4, "Invalid method Code length {length}");
        for (at, row) in code.exception_table.located() {
            let in_order = row.start < row.end && usize::from(row.end) <= length;
            ensure!(in_order, at, "Illegal exception table range");
            ensure!(usize::from(row.handler) < length, at + 4, "Illegal exception table handler");
            self.expect_or_zero(row.catch_type, tag::CLASS, at + 6, "a catch type")?;
        }
        let (mut variables, mut generic) = (Vec::new(), Vec::new());
        self.attributes(code.attributes, Place::Code, |this, name, attribute| {
            let rows = match name {
                "LineNumberTable" => return line_numbers(attribute.decode_as(pool)?, length),
                "LocalVariableTable" => &mut variables,
                "LocalVariableTypeTable" => &mut generic,
                _ => return Ok(()),
            };
            for (at, row) in attribute.decode_as::<Table<LocalVariable>>(pool)?.located() {
                this.variable(&code, name, row, at)?;
                rows.push(([row.name_index, row.slot, row.start, row.length], at));
            }
            Ok(())
        })?;
        self.variables_agree(&mut variables, &mut generic)
    }

    fn variable(&mut self, code: &Code, table: &str, row: LocalVariable, at: usize) -> Result<()> {
        let LocalVariable { start, length, name_index, descriptor_index, slot } = row;
        let end = usize::from(start) + usize::from(length);
        ensure!(usize::from(start) < code.bytecode.len(), at, "Invalid pc {start} in {table}");
        ensure!(end <= code.bytecode.len(), at + 2, "Invalid length {length} in {table}");
        self.text(name_index, Role::FieldName, at + 4)?;
        self.expect(descriptor_index, tag::UTF8, at + 6, "a variable's type")?;
        let two_slots = table == "LocalVariableTable"
            && matches!(self.text(descriptor_index, Role::FieldDescriptor, at + 6)?, b"J" | b"D");
        let fits = slot.saturating_add(two_slots.into()) < code.max_locals;
        ensure!(fits, at + 8, "Invalid index {slot} in {table}");
        Ok(())
    }

    /// No variable may be listed twice, and each generic one must be in the plain table too.
    fn variables_agree(&self, variables: &mut [Variable], generic: &mut [Variable]) -> Result<()> {
        if variables.is_empty() || !self.version.since(5) {
            return Ok(());
        }
        let blame = |([name, ..], at): Variable, fault: &str| {
            Err(FormatError::new(at, format!("{fault} '{}'", self.pool.utf8(name)?)))
        };
        if let Some(twice) = find_duplicate(variables) {
            return blame(twice, "Duplicated LocalVariableTable attribute entry");
        }
        if let Some(twice) = find_duplicate(generic) {
            return blame(twice, "Duplicated LocalVariableTypeTable attribute entry");
        }
        match generic.iter().find(|it| variables.binary_search_by_key(&it.0, |row| row.0).is_err())
        {
            Some(&stray) => blame(stray, "No LocalVariableTable entry matches the generic"),
            None => Ok(()),
        }
    }
}

fn line_numbers(rows: Table<LineNumber>, length: usize) -> Result<()> {
    for (at, row) in rows.located() {
        ensure!(usize::from(row.start) < length, at, "Invalid pc in LineNumberTable");
    }
    Ok(())
}
