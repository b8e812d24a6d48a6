//! The constant pool's rules (JVMS §4.4): each entry must point at the right kinds of entry, and
//! those must hold the right kinds of text.

use super::{Checker, Role};
use crate::error::{FormatError, Result, ensure};
use crate::pool::tag;
use crate::{Constant, HandleKind, MemberKind, text};

impl<'a> Checker<'_, 'a> {
    pub(super) fn constants(&mut self) -> Result<()> {
        let pool = self.pool;
        for index in pool.indexes() {
            let (at, kind) = (pool.offset(index), pool.tag(index).unwrap_or_default());
            let supported = match kind {
                tag::UTF8 => continue,
                tag::METHOD_HANDLE | tag::METHOD_TYPE | tag::INVOKE_DYNAMIC => {
                    self.version.since(7)
                }
                tag::DYNAMIC => self.version.since(11),
                _ => true,
            };
            ensure!(supported, at, "Class file version does not support constant tag {kind}");
            self.constant(pool.get(index)?, index, at)?;
        }
        // Up to Java 1.3, a character could be written with more bytes than it needed.
        for (index, text) in pool.decoded().filter(|_| self.version.since(4)) {
            let shortest = *text::to_modified_utf8(text) == *pool.utf8_bytes(index)?;
            ensure!(shortest, pool.offset(index), "Illegal UTF8 string in constant pool");
        }
        Ok(())
    }

    fn constant(&mut self, constant: Constant, index: u16, at: usize) -> Result<()> {
        match constant {
            Constant::String(text) => self.expect(text, tag::UTF8, at, "a string")?,
            Constant::Class(name) => _ = self.text(name, Role::ClassName, at)?,
            Constant::MethodType(text) => _ = self.text(text, Role::MethodDescriptor, at)?,
            Constant::NameAndType { .. } => _ = self.name_and_type(index, at)?,
            Constant::Member { kind, class, name_and_type } => {
                self.expect(class, tag::CLASS, at, "a member's class")?;
                let name = self.typed_name(name_and_type, kind != MemberKind::Field, at)?;
                let callable = kind != MemberKind::Method || name != b"<clinit>";
                ensure!(callable, at, "Bad method name at constant pool index {index}");
            }
            Constant::Dynamic { name_and_type, .. } => {
                _ = self.typed_name(name_and_type, false, at)?
            }
            Constant::InvokeDynamic { name_and_type, .. } => {
                self.typed_name(name_and_type, true, at)?;
            }
            Constant::MethodHandle { kind, member } => self.method_handle(kind, member, at)?,
            Constant::Module(_) | Constant::Package(_) => {
                let kind = self.pool.tag(index).unwrap_or_default();
                return Err(FormatError::new(at, format!("Unknown constant tag {kind}")));
            }
            _ => {}
        }
        Ok(())
    }

    /// Checks a `NameAndType`. Returns its name, and whether it describes a method.
    fn name_and_type(&mut self, index: u16, at: usize) -> Result<(&'a [u8], bool)> {
        self.expect(index, tag::NAME_AND_TYPE, at, "a name and type")?;
        let ([name, descriptor], at) = (self.pool.operands(index)?, self.pool.offset(index));
        let is_method = self.pool.utf8_bytes(descriptor).is_ok_and(|it| it.starts_with(b"("));
        let name = if is_method {
            self.method_name_and_type(name, descriptor, at)?
        } else {
            self.field_name_and_type(name, descriptor, at)?
        };
        Ok((name, is_method))
    }

    /// The name in a `NameAndType` that has to describe a method, or has not to.
    fn typed_name(&mut self, index: u16, of_method: bool, at: usize) -> Result<&'a [u8]> {
        let (name, is_method) = self.name_and_type(index, at)?;
        if is_method != of_method {
            let (name, descriptor) = self.pool.name_and_type(index)?;
            let what = if of_method { "Method" } else { "Field" };
            let message = format!("{what} \"{name}\" has illegal signature \"{descriptor}\"");
            return Err(FormatError::new(at, message));
        }
        Ok(name)
    }

    fn method_handle(&mut self, kind: HandleKind, member: u16, at: usize) -> Result<()> {
        use HandleKind::*;
        let may_be_in_interface =
            matches!(kind, InvokeStatic | InvokeSpecial) && self.version.since(8);
        if !(may_be_in_interface && self.pool.tag(member) == Some(tag::INTERFACE_METHODREF)) {
            self.expect(member, kind.member_kind() as u8, at, "this kind of method handle")?;
        }
        let [_, name_and_type] = self.pool.operands(member)?;
        let is_constructor = self.name_and_type(name_and_type, at)?.0 == b"<init>";
        match kind {
            NewInvokeSpecial => {
                ensure!(is_constructor, at, "Bad constructor name at constant pool index {member}");
            }
            InvokeVirtual | InvokeStatic | InvokeSpecial => {
                ensure!(!is_constructor, at, "Bad method name at constant pool index {member}");
            }
            _ => {}
        }
        Ok(())
    }

    /// The `Utf8` entry that names the `Class` whose index is at offset `at`, and whether that
    /// class is an array.
    pub(super) fn class(&self, index: u16, at: usize, what: &str) -> Result<(u16, bool)> {
        self.expect(index, tag::CLASS, at, what)?;
        let [name] = self.pool.operands(index)?;
        Ok((name, self.pool.utf8_bytes(name)?.starts_with(b"[")))
    }
}
