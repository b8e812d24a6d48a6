//! The rules for fields and methods (JVMS §4.5, §4.6).

use super::attributes::Place;
use super::{Checker, Role, find_duplicate, flags};
use crate::attribute::{Parameter, ShortTable};
use crate::error::{FormatError, Result, ensure};
use crate::pool::tag;
use crate::{Access, Member, MethodDescriptor};

/// The most slots that a method's arguments may take, counting `this`.
const MAX_ARGUMENT_SLOTS: usize = 255;

impl<'a> Checker<'_, 'a> {
    pub(super) fn fields(&mut self) -> Result<()> {
        for field in &self.file.fields {
            let (access, at) = (field.access, field.offset());
            let legal = flags::legal_for_field(access, self.is_interface(), self.version);
            ensure!(legal, at, "Illegal field modifiers 0x{:X}", access.bits());
            self.field_name_and_type(field.name_index, field.descriptor_index, at)?;
            let place =
                if access.contains(Access::STATIC) { Place::StaticField } else { Place::Field };
            self.attributes(field.attributes, place, |this, name, attribute| match name {
                "ConstantValue" => this.constant_value(
                    field,
                    attribute.decode_as(this.pool)?,
                    attribute.body.offset(),
                ),
                _ => Ok(()),
            })?;
        }
        self.no_duplicates(&self.file.fields, "field")
    }

    fn constant_value(&self, field: &Member, index: u16, at: usize) -> Result<()> {
        let wanted = match self.pool.utf8_bytes(field.descriptor_index)? {
            b"Z" | b"B" | b"C" | b"S" | b"I" => tag::INTEGER,
            b"F" => tag::FLOAT,
            b"J" => tag::LONG,
            b"D" => tag::DOUBLE,
            b"Ljava/lang/String;" => tag::STRING,
            _ => return Err(FormatError::new(at, "Bad string initial value")),
        };
        ensure!(self.pool.tag(index) == Some(wanted), at, "Inconsistent constant value type");
        Ok(())
    }

    pub(super) fn methods(&mut self) -> Result<()> {
        self.file.methods.iter().try_for_each(|method| self.method(method))?;
        self.no_duplicates(&self.file.methods, "method")
    }

    fn method(&mut self, method: &Member) -> Result<()> {
        let (pool, at) = (self.pool, method.offset());
        let name = self.method_name_and_type(method.name_index, method.descriptor_index, at)?;
        let access = self.method_flags(method, name)?;
        let arguments = self.parameter_slots(method.descriptor_index)?
            + usize::from(!access.contains(Access::STATIC));
        ensure!(arguments <= MAX_ARGUMENT_SLOTS, at, "Too many arguments in method signature");
        let needs_code = !access.intersects(Access::NATIVE | Access::ABSTRACT);
        let mut has_code = false;
        self.attributes(method.attributes, Place::Method, |this, name, attribute| match name {
            "Code" => {
                let at = attribute.body.offset();
                ensure!(needs_code, at, "Code attribute in native or abstract methods");
                has_code = true;
                this.code(attribute.decode_as(pool)?, arguments, at)
            }
            "Exceptions" => this.classes(attribute, name),
            // Its rows are checked only when reflection asks for them.
            "MethodParameters" => attribute.decode_as::<ShortTable<Parameter>>(pool).map(drop),
            _ => Ok(()),
        })?;
        let complaint = "Absent Code attribute in method that is not native or abstract";
        ensure!(has_code || !needs_code, at, "{complaint}");
        Ok(())
    }

    /// Checks a method's flags, and returns those that count.
    fn method_flags(&self, method: &Member, name: &[u8]) -> Result<Access> {
        let (access, version, at) = (method.access, self.version, method.offset());
        let legal = match name {
            b"<clinit>" => {
                let legal = access.contains(Access::STATIC) || !version.since(7);
                ensure!(legal, at, "Method <clinit> is not static");
                return Ok(Access::STATIC);
            }
            b"<init>" => {
                ensure!(!self.is_interface(), at, "Interface cannot have a method named <init>");
                flags::legal_for_constructor(access, version)
            }
            _ if self.is_interface() => flags::legal_for_interface_method(access, version),
            _ => flags::legal_for_method(access, version),
        };
        let bits = access.bits();
        ensure!(legal, at, "Method {} has illegal modifiers 0x{bits:X}", method.name(self.pool)?);
        Ok(access)
    }

    fn parameter_slots(&mut self, descriptor: u16) -> Result<usize> {
        let known = &mut self.known[usize::from(descriptor)].slots;
        if known.is_none() {
            let slots = MethodDescriptor::parse(self.pool.utf8(descriptor)?)
                .map(MethodDescriptor::parameter_slots);
            *known = slots.and_then(|slots| slots.try_into().ok()).or(Some(u16::MAX));
        }
        Ok(known.map_or(0, usize::from))
    }

    /// Checks the name and descriptor of a field, and returns the name.
    pub(super) fn field_name_and_type(
        &mut self,
        name: u16,
        of: u16,
        at: usize,
    ) -> Result<&'a [u8]> {
        let name = self.text(name, Role::FieldName, at)?;
        self.text(of, Role::FieldDescriptor, at)?;
        Ok(name)
    }

    /// Checks the name and descriptor of a method, and returns the name.
    pub(super) fn method_name_and_type(
        &mut self,
        name: u16,
        of: u16,
        at: usize,
    ) -> Result<&'a [u8]> {
        let text = self.text(name, Role::MethodName, at)?;
        let descriptor = self.text(of, Role::MethodDescriptor, at)?;
        let legal = match text {
            b"<clinit>" if self.version.since(7) => descriptor == b"()V",
            b"<clinit>" | b"<init>" => descriptor.ends_with(b")V"),
            _ => true,
        };
        let utf8 = |index| self.pool.utf8(index);
        ensure!(legal, at, "Method \"{}\" has illegal signature \"{}\"", utf8(name)?, utf8(of)?);
        Ok(text)
    }

    /// Two members may share a name or a descriptor, but not both.
    fn no_duplicates(&mut self, members: &[Member], what: &str) -> Result<()> {
        let mut keys = Vec::with_capacity(members.len());
        for member in members {
            let key = (self.identity(member.name_index)?, self.identity(member.descriptor_index)?);
            keys.push((key, member.offset()));
        }
        let Some(((name, descriptor), at)) = find_duplicate(&mut keys) else { return Ok(()) };
        let (name, descriptor) = (self.pool.utf8(name)?, self.pool.utf8(descriptor)?);
        let message = format!("Duplicate {what} name \"{name}\" with signature \"{descriptor}\"");
        Err(FormatError::new(at, message))
    }
}
