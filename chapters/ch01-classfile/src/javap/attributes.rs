//! Each kind of attribute, as `-v` shows it.

use super::Printer;
use super::declarations::{FlagNames, INNER_KEYWORDS, as_declared, dotted, keywords};
use crate::attribute::{
    BootstrapMethod, EnclosingMethod, Frame, InnerClass, Parameter, RecordComponent, ShortTable,
};
use crate::error::Result;
use crate::{Attribute, Attributes, Member, Table};

const PARAMETER_FLAGS: FlagNames = "- - - - final - - - - - - - synthetic - - mandated";

impl Printer<'_> {
    /// `method` is the method that they belong to, if they belong to one.
    pub(super) fn attributes(&mut self, all: Attributes, method: Option<&Member>) -> Result<()> {
        all.iter().try_for_each(|attribute| self.attribute(attribute, method))
    }

    pub(super) fn attribute(&mut self, it: Attribute, method: Option<&Member>) -> Result<()> {
        let pool = self.pool;
        let name = pool.utf8(it.name_index)?;
        let label = format!("{name}: ");
        match name {
            "Deprecated" | "Synthetic" => self.page.line(label + "true"),
            "ConstantValue" | "NestHost" => {
                self.page.line(label + &self.tagged(it.decode_as(pool)?)?)
            }
            "SourceFile" => {
                self.page.line(format!("{label}\"{}\"", pool.utf8(it.decode_as(pool)?)?))
            }
            "Signature" => self.index_line(&label, it.decode_as(pool)?)?,
            "ModuleMainClass" => self.name_line(&label, it.decode_as(pool)?)?,
            "EnclosingMethod" => self.enclosing_method(it.decode_as(pool)?)?,
            "InnerClasses" => self.inner_classes(it.decode_as(pool)?)?,
            "StackMapTable" => {
                let frames: Table<Frame> = it.decode_as(pool)?;
                let heading = format!("{label}number_of_entries = {}", frames.len());
                self.section(&heading, |this| frames.iter().try_for_each(|it| this.frame(it)))?;
            }
            _ => {
                let start = self.page.mark();
                let mut known = true;
                self.section(&label, |this| this.listing(name, it, method).map(|it| known = it))?;
                if !known {
                    self.page.rewind(start);
                    self.unknown(name, it.bytes());
                }
            }
        }
        Ok(())
    }

    /// Prints what goes under an attribute's heading. False if we do not know the attribute.
    fn listing(&mut self, name: &str, it: Attribute, method: Option<&Member>) -> Result<bool> {
        let pool = self.pool;
        match name {
            "Code" if let Some(method) = method => self.full_code(it.decode_as(pool)?, method)?,
            "LineNumberTable" => self.line_numbers(it.decode_as(pool)?)?,
            "LocalVariableTable" | "LocalVariableTypeTable" => {
                self.local_variables(it.decode_as(pool)?)?;
            }
            "Exceptions" => {
                let names = self.java_names(it.decode_as::<Table<u16>>(pool)?)?;
                self.page.line(format!("throws {}", names.join(", ")));
            }
            "NestMembers" | "PermittedSubclasses" => {
                for class in it.decode_as::<Table<u16>>(pool)? {
                    self.page.line(self.value(class)?);
                }
            }
            "SourceDebugExtension" => {
                let text = String::from_utf8_lossy(it.bytes());
                text.split(['\r', '\n'])
                    .filter(|it| !it.is_empty())
                    .for_each(|it| self.page.line(it));
            }
            "MethodParameters" => self.parameters(it.decode_as(pool)?)?,
            "BootstrapMethods" => self.bootstrap_methods(it.decode_as(pool)?)?,
            // Records nest only in a file made to exhaust the stack.
            "Record" if self.page.depth == 1 => self.record(it.decode_as(pool)?)?,
            _ => {
                return Ok(self.annotation_attribute(name, it)? || self.module_attribute(name, it)?);
            }
        }
        Ok(true)
    }

    fn unknown(&mut self, name: &str, bytes: &[u8]) {
        self.page.line(format!("  {name}: length = 0x{:X} (unknown attribute)", bytes.len()));
        for row in bytes.chunks(16) {
            let row: Vec<_> = row.iter().map(|byte| format!("{byte:02X}")).collect();
            self.page.line(format!("   {}", row.join(" ")));
        }
        if bytes.len().is_multiple_of(16) {
            self.page.line("");
        }
    }

    /// A label and a pool index, with the dotted name that it stands for in the margin.
    pub(super) fn name_line(&mut self, label: &str, index: u16) -> Result<()> {
        self.page.noted(format!("{label}#{index}"), self.java_name(index)?);
        Ok(())
    }

    fn enclosing_method(
        &mut self,
        EnclosingMethod { class, method }: EnclosingMethod,
    ) -> Result<()> {
        let mut place = self.java_name(class)?;
        if method != 0 {
            place += &format!(".{}", self.pool.name_and_type(method)?.0);
        }
        self.page.noted(format!("EnclosingMethod: #{class}.#{method}"), place);
        Ok(())
    }

    fn inner_classes(&mut self, rows: Table<InnerClass>) -> Result<()> {
        let rows: Vec<_> = rows.iter().filter(|row| self.shows(row.access)).collect();
        if rows.is_empty() {
            return Ok(());
        }
        self.section("InnerClasses:", |this| {
            for InnerClass { inner_class, outer_class, name_index, access } in rows {
                let (mut line, mut note) =
                    (keywords(as_declared(access), INNER_KEYWORDS), String::new());
                if name_index != 0 {
                    line += &format!("#{name_index}= ");
                    note += &format!("{}=", this.pool.utf8(name_index)?);
                }
                line += &format!("#{inner_class}");
                note += &this.tagged(inner_class)?;
                if outer_class != 0 {
                    line += &format!(" of #{outer_class}");
                    note += &format!(" of {}", this.tagged(outer_class)?);
                }
                this.page.noted(line + ";", note);
            }
            Ok(())
        })
    }

    fn parameters(&mut self, rows: ShortTable<Parameter>) -> Result<()> {
        self.page.line(format!("{:31}Flags", "Name"));
        for row in rows.iter() {
            let name =
                if row.name_index == 0 { "<no name>".into() } else { self.value(row.name_index)? };
            self.page.line(format!("{name:30} {}", keywords(row.access, PARAMETER_FLAGS)));
        }
        Ok(())
    }

    fn bootstrap_methods(&mut self, rows: Table<BootstrapMethod>) -> Result<()> {
        for (number, row) in rows.iter().enumerate() {
            self.page.line(format!("{number}: #{} {}", row.method, self.value(row.method)?));
            self.page.line("  Method arguments:");
            for argument in row.arguments {
                self.page.line(format!("    #{argument} {}", self.value(argument)?));
            }
        }
        Ok(())
    }

    fn record(&mut self, components: Table<RecordComponent>) -> Result<()> {
        for RecordComponent { name_index, descriptor_index, attributes } in components {
            let java_type = dotted(&self.type_of(attributes, descriptor_index)?.types[0]);
            self.section(&format!("{java_type} {};", self.pool.utf8(name_index)?), |this| {
                this.page.line(format!("descriptor: {}", this.pool.utf8(descriptor_index)?));
                this.attributes(attributes, None)
            })?;
            self.page.line("");
        }
        Ok(())
    }
}
