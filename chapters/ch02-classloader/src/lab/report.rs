//! The results of linking, as text.

use std::fmt::Write;

use ch01_classfile::{FieldType, Instructions, Opcode};

use super::{Class, Lab, Thrown};
use crate::dispatch::{self, Outcome};
use crate::layout::{HEADER_SIZE, field_size};
use crate::verify::{Algorithm, verify_by};
use crate::{LoadedClass, Member};

impl Class {
    /// Every byte of an instance: its offset, its size and what it holds.
    pub fn show_layout(&self) -> String {
        let mut rows = vec![(0, HEADER_SIZE, "(header)".to_owned())];
        for field in self.ancestry().flat_map(|class| class.fields().collect::<Vec<_>>()) {
            if let (Some(offset), Some(ty)) = (field.offset(), FieldType::parse(field.descriptor()))
            {
                let what = format!("{ty} {}.{}", simple(field.class().name()), field.name());
                rows.push((offset, field_size(ty.basic_type()), what));
            }
        }
        rows.push((self.layout().size(), 0, String::new()));
        rows.sort();
        let mut text = format!("{}: {} bytes\n", self.name(), self.layout().size());
        for [(offset, size, what), (next, ..)] in rows.array_windows() {
            _ = writeln!(text, "{offset:4} {size:3}  {what}");
            if offset + size < *next {
                _ = writeln!(text, "{:4} {:3}  (unused)", offset + size, next - offset - size);
            }
        }
        text
    }

    /// The vtable, and then each itable that is not empty.
    pub fn show_tables(&self) -> String {
        let row = |index: usize, method: &super::Method, outcome: Outcome| match outcome {
            Outcome::Run => format!("{index:4}  {method}\n"),
            _ => format!("{index:4}  {method}  ({outcome:?})\n"),
        };
        let mut text = format!("vtable of {}\n", self.name());
        text.extend(self.vtable().enumerate().map(|(i, slot)| row(i, &slot.method, slot.outcome)));
        let itables = if self.is_interface() { Vec::new() } else { dispatch::itables(self).tables };
        for table in itables.iter().filter(|table| table.methods.iter().any(Option::is_some)) {
            _ = writeln!(text, "itable for {}", table.interface.name());
            for (index, entry) in table.methods.iter().enumerate() {
                text.extend(entry.iter().map(|(method, outcome)| row(index, method, *outcome)));
            }
        }
        text
    }
}

impl Lab {
    /// Verifies a class, and lists the types on arrival at each instruction of the methods
    /// called `method`, in the order in which they were visited. The verdict comes with it.
    pub fn show_types(
        &mut self,
        class: &Class,
        method: &str,
        algorithm: Algorithm,
    ) -> (String, Result<(), Thrown>) {
        let Some(file) = class.file() else { return (String::new(), Ok(())) };
        let mut steps = Vec::new();
        let verdict = verify_by(self, class, &file, algorithm, Some(&mut steps));
        let list =
            |types: &[String]| types.iter().map(|ty| simple(ty)).collect::<Vec<_>>().join(", ");
        let mut text = String::new();
        for member in file.methods.iter().filter(|m| m.name(&file.pool) == Ok(method)) {
            let (Ok(descriptor), Ok(Some(code))) =
                (member.descriptor(&file.pool), member.code(&file.pool))
            else {
                continue;
            };
            let title = format!("{method}{descriptor}");
            let steps: Vec<_> = steps.iter().filter(|step| step.method == title).collect();
            let width = steps.iter().map(|step| list(&step.locals).len()).fold(6, usize::max);
            _ = writeln!(text, "{title}\n  pc  {:16} {:width$}   stack", "instruction", "locals");
            for step in steps {
                let name = Opcode::from_byte(code.bytecode[step.pc]).map_or("", Opcode::mnemonic);
                let decoded = Instructions::at(code.bytecode, step.pc).flatten().next();
                let target = decoded.and_then(|(_, instruction)| instruction.targets().next());
                let name = target.map_or(name.into(), |target| format!("{name} {target}"));
                let (locals, stack) = (list(&step.locals), list(&step.stack));
                let line = format!("{:4}  {name:16} {locals:width$}   {stack}", step.pc);
                _ = writeln!(text, "{}", line.trim_end());
            }
        }
        (text, verdict)
    }
}

/// A class's name without its package.
fn simple(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}
