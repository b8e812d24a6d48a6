//! The rules for the class as a whole: its flags, its supertypes and its attributes.

use super::attributes::Place;
use super::{Checker, find_duplicate, flags, refuse_module};
use crate::attribute::{BootstrapMethod, EnclosingMethod, InnerClass, RecordComponent};
use crate::error::{FormatError, Result, ensure};
use crate::pool::tag;
use crate::{Access, Table};

const OBJECT: &[u8] = b"java/lang/Object";

impl Checker<'_, '_> {
    pub(super) fn supertypes(&mut self) -> Result<()> {
        let (file, at) = (self.file, self.file.access_offset());
        self.class_flags(file.access, at)?;
        let (name, is_array) = self.class(file.this_class, at + 2, "this class")?;
        ensure!(!is_array, at + 2, "Bad class name");
        let is_object = self.pool.utf8_bytes(name)? == OBJECT;
        if file.super_class == 0 {
            ensure!(is_object, at + 4, "Invalid superclass index 0");
        } else {
            let (parent, is_array) = self.class(file.super_class, at + 4, "the superclass")?;
            ensure!(!is_array, at + 4, "Bad superclass name");
            let legal = !self.is_interface() || self.pool.utf8_bytes(parent)? == OBJECT;
            ensure!(legal, at + 4, "Interfaces must have java.lang.Object as superclass");
        }
        let mut names = Vec::with_capacity(file.interfaces.len());
        for (at, interface) in file.interfaces.located() {
            ensure!(!is_object, at, "java.lang.Object cannot implement an interface");
            let (name, is_array) = self.class(interface, at, "an interface")?;
            ensure!(!is_array, at, "Bad interface name");
            names.push((self.identity(name)?, at));
        }
        if let Some((name, at)) = find_duplicate(&mut names) {
            let message = format!("Duplicate interface name \"{}\"", self.pool.utf8(name)?);
            return Err(FormatError::new(at, message));
        }
        Ok(())
    }

    pub(super) fn is_interface(&self) -> bool {
        self.file.access.contains(Access::INTERFACE)
    }

    fn class_flags(&self, access: Access, at: usize) -> Result<()> {
        let legal = flags::legal_for_class(access, self.version);
        ensure!(legal, at, "Illegal class modifiers 0x{:X}", access.bits());
        Ok(())
    }

    pub(super) fn class_attributes(&mut self) -> Result<()> {
        let (pool, is_final) = (self.pool, self.file.access.contains(Access::FINAL));
        let (mut bootstraps, mut in_nest) = (0, false);
        self.attributes(self.file.attributes, Place::Class, |this, name, attribute| {
            let at = attribute.body.offset();
            if name.starts_with("Nest") {
                ensure!(!in_nest, at, "Conflicting NestHost and NestMembers attributes");
                in_nest = true;
            }
            match name {
                "SourceFile" => this.expect(attribute.decode_as(pool)?, tag::UTF8, at, name)?,
                "NestHost" => this.expect(attribute.decode_as(pool)?, tag::CLASS, at, name)?,
                "NestMembers" => this.classes(attribute, name)?,
                "PermittedSubclasses" => {
                    ensure!(!is_final, at, "PermittedSubclasses attribute in final class");
                    this.classes(attribute, name)?;
                }
                "EnclosingMethod" => {
                    let EnclosingMethod { class, method } = attribute.decode_as(pool)?;
                    this.expect(class, tag::CLASS, at, name)?;
                    this.expect_or_zero(method, tag::NAME_AND_TYPE, at + 2, name)?;
                }
                "InnerClasses" => this.inner_classes(attribute.decode_as(pool)?)?,
                "Record" => this.record(attribute.decode_as(pool)?)?,
                "BootstrapMethods" => bootstraps = this.bootstraps(attribute.decode_as(pool)?)?,
                _ => {}
            }
            Ok(())
        })?;
        self.bootstrap_indexes(bootstraps)
    }

    fn inner_classes(&self, rows: Table<InnerClass>) -> Result<()> {
        let mut seen = Vec::with_capacity(rows.len());
        for (at, row) in rows.located() {
            let InnerClass { inner_class, outer_class, name_index, access } = row;
            self.expect(inner_class, tag::CLASS, at, "an inner class")?;
            if outer_class != 0 {
                let (_, is_array) = self.class(outer_class, at + 2, "an outer class")?;
                ensure!(!is_array, at + 2, "Outer class is an array class in InnerClasses");
            }
            self.expect_or_zero(name_index, tag::UTF8, at + 4, "an inner class's name")?;
            ensure!(inner_class != outer_class, at, "Class is both outer and inner class");
            refuse_module(access, self.version, at + 6)?;
            self.class_flags(access, at + 6)?;
            seen.push(([inner_class, outer_class, name_index, access.bits()], at));
        }
        match find_duplicate(&mut seen).filter(|_| self.version.since(5)) {
            Some((_, at)) => Err(FormatError::new(at, "Duplicate entry in InnerClasses")),
            None => Ok(()),
        }
    }

    fn record(&mut self, components: Table<RecordComponent>) -> Result<()> {
        for (at, component) in components.located() {
            self.field_name_and_type(component.name_index, component.descriptor_index, at)?;
            self.attributes(component.attributes, Place::Component, |_, _, _| Ok(()))?;
        }
        Ok(())
    }

    /// Checks the rows of `BootstrapMethods`, and counts them.
    fn bootstraps(&self, rows: Table<BootstrapMethod>) -> Result<usize> {
        for (at, row) in rows.located() {
            self.expect(row.method, tag::METHOD_HANDLE, at, "a bootstrap method")?;
            for (at, index) in row.arguments.located() {
                let loadable = self.pool.tag(index) != Some(tag::UTF8)
                    && self.pool.get(index).is_ok_and(|constant| constant.is_loadable());
                ensure!(loadable, at, "argument_index {index} has bad constant type");
            }
        }
        Ok(rows.len())
    }

    fn bootstrap_indexes(&self, rows: usize) -> Result<()> {
        for index in self.pool.indexes() {
            if let Some(tag::DYNAMIC | tag::INVOKE_DYNAMIC) = self.pool.tag(index) {
                let ([row], at) = (self.pool.operands(index)?, self.pool.offset(index));
                ensure!(rows > 0, at, "Missing BootstrapMethods attribute");
                ensure!(
                    usize::from(row) < rows,
                    at,
                    "Bootstrap method index {row} is out of range"
                );
            }
        }
        Ok(())
    }
}
