//! A method's body: its instructions, and the tables that go with them.

use super::Printer;
use crate::attribute::{Frame, FrameKind, LineNumber, LocalVariable, VerificationType};
use crate::error::{FormatError, Result};
use crate::opcode::Format;
use crate::operands::{Spelling, Switch};
use crate::{Access, BasicType, Code, Member, MethodDescriptor, Reader, Table};

/// The instructions of a method as they are spelt, each with its offset.
pub(crate) fn spellings<'a>(code: &Code<'a>) -> Result<Vec<(usize, Spelling<'a>)>> {
    // The exception table and its count follow the instructions.
    let start = code.exception_table.offset() - 2 - code.bytecode.len();
    let (mut reader, mut all) = (Reader::new(code.bytecode), Vec::new());
    while !reader.rest().is_empty() {
        let pc = reader.offset();
        let spelling = Spelling::read(&mut reader);
        all.push((pc, spelling.map_err(|it| FormatError::new(start + pc, it.message()))?));
    }
    Ok(all)
}

/// An instruction's operands, and the pool entry that they name.
pub(crate) fn operands(spelling: &Spelling) -> (String, Option<u16>) {
    let Spelling { opcode, first, second, .. } = *spelling;
    match opcode.format() {
        Format::None | Format::Wide => (String::new(), None),
        Format::Byte | Format::Short | Format::Local => (format!("{first}"), None),
        Format::Branch | Format::WideBranch => (format!("{first}"), None),
        Format::Increment => (format!("{first}, {second}"), None),
        Format::NarrowPool | Format::Pool => (format!("#{first}"), Some(first as u16)),
        Format::Interface | Format::Dynamic | Format::Dimensions => {
            (format!("#{first},  {second}"), Some(first as u16))
        }
        Format::ArrayType => (format!(" {}", array_type(first)), None),
        Format::TableSwitch | Format::LookupSwitch => (switch_heading(spelling.switch), None),
    }
}

fn array_type(code: i32) -> &'static str {
    let element = BasicType::PRIMITIVES.get((code as usize).wrapping_sub(4));
    element.map_or("(no such type)", |element| element.java_name())
}

fn switch_heading(switch: Switch) -> String {
    match switch.low() {
        Some(low) => format!("{{ // {low} to {}", i64::from(low) + switch.len() as i64 - 1),
        None => format!("{{ // {}", switch.len()),
    }
}

impl Printer<'_> {
    /// What `-c` and `-l` show.
    pub(super) fn brief_code(&mut self, code: Code) -> Result<()> {
        if self.options.code {
            self.page.line("Code:");
            self.instructions(code)?;
        }
        for name in ["LineNumberTable", "LocalVariableTable"] {
            if let Some(table) = code.attributes.named(self.pool, name).next()
                && self.options.lines
            {
                self.attribute(table, None)?;
            }
        }
        Ok(())
    }

    /// What `-v` shows.
    pub(super) fn full_code(&mut self, code: Code, method: &Member) -> Result<()> {
        // Despite its name, this counts arguments and not slots.
        let arguments = MethodDescriptor::parse(method.descriptor(self.pool)?)
            .map_or(0, |descriptor| descriptor.parameters().count())
            + usize::from(!method.access.contains(Access::STATIC));
        let (stack, locals) = (code.max_stack, code.max_locals);
        self.page.line(format!("stack={stack}, locals={locals}, args_size={arguments}"));
        self.instructions(code)?;
        self.attributes(code.attributes, None)
    }

    fn instructions(&mut self, code: Code) -> Result<()> {
        for (pc, spelling) in spellings(&code)? {
            let name = [spelling.opcode.mnemonic(), if spelling.wide { "_w" } else { "" }].concat();
            let (operands, constant) = operands(&spelling);
            let line = format!("{pc:4}: {name:13} {operands}");
            match constant {
                Some(index) => self.page.noted(line, self.tagged(index)?),
                None => self.page.line(line),
            }
            if matches!(spelling.opcode.format(), Format::TableSwitch | Format::LookupSwitch) {
                for (key, target) in spelling.switch.cases() {
                    self.page.line(format!("{key:18}: {target}"));
                }
                self.page.line(format!("{:>18}: {}", "default", spelling.switch.default_target()));
                self.page.line("      }");
            }
        }
        if !code.exception_table.is_empty() {
            self.page.line("Exception table:");
            self.page.line("   from    to  target type");
        }
        for row in code.exception_table {
            let class = match row.catch_type {
                0 => "any".into(),
                index => format!("Class {}", self.value(index)?),
            };
            self.page.line(format!("   {:5} {:5} {:5}   {class}", row.start, row.end, row.handler));
        }
        Ok(())
    }

    pub(super) fn line_numbers(&mut self, rows: Table<LineNumber>) -> Result<()> {
        rows.iter().for_each(|row| self.page.line(format!("line {}: {}", row.line, row.start)));
        Ok(())
    }

    pub(super) fn local_variables(&mut self, rows: Table<LocalVariable>) -> Result<()> {
        self.page.line("Start  Length  Slot  Name   Signature");
        for LocalVariable { start, length, name_index, descriptor_index, slot } in rows {
            let (name, descriptor) = (self.value(name_index)?, self.value(descriptor_index)?);
            self.page.line(format!("{start:5} {length:7} {slot:5} {name:>5}   {descriptor}"));
        }
        Ok(())
    }

    pub(super) fn frame(&mut self, frame: Frame) -> Result<()> {
        let name = match frame.frame_type {
            0..=63 => "same",
            64..=127 => "same_locals_1_stack_item",
            247 => "same_locals_1_stack_item_frame_extended",
            248..=250 => "chop",
            251 => "same_frame_extended",
            252..=254 => "append",
            _ => "full_frame",
        };
        self.section(&format!("frame_type = {} /* {name} */", frame.frame_type), |this| {
            if frame.frame_type >= 247 {
                this.page.line(format!("offset_delta = {}", frame.offset_delta));
            }
            match frame.kind {
                FrameKind::Same | FrameKind::Chop(_) => Ok(()),
                FrameKind::SameLocalsOneStackItem(item) => this.frame_types("stack", [item]),
                FrameKind::Append(locals) => this.frame_types("locals", locals),
                FrameKind::Full { locals, stack } => {
                    this.frame_types("locals", locals)?;
                    this.frame_types("stack", stack)
                }
            }
        })
    }

    fn frame_types(
        &mut self,
        label: &str,
        types: impl IntoIterator<Item = VerificationType>,
    ) -> Result<()> {
        let name = |it| match it {
            VerificationType::Object(class) => self.tagged(class),
            VerificationType::Uninitialized(pc) => Ok(format!("uninitialized {pc}")),
            VerificationType::UninitializedThis => Ok("this".into()),
            VerificationType::Integer => Ok("int".into()),
            other => Ok(format!("{other:?}").to_lowercase()),
        };
        let names = types.into_iter().map(name).collect::<Result<Vec<_>>>()?.join(", ");
        let space = if names.is_empty() { "" } else { " " };
        self.page.line(format!("{label} = [{space}{names}{space}]"));
        Ok(())
    }
}
