//! The three ways in which javap spells a constant: as it is stored, as the value that it stands
//! for, and as that value behind the name of its kind.

use std::fmt::{Display, LowerExp};

use super::Printer;
use crate::error::Result;
use crate::pool::tag;
use crate::{Constant, ConstantPool, HandleKind, MemberKind};

/// An entry as it is stored, with its references left as numbers.
pub(crate) fn stored(constant: Constant) -> String {
    use Constant::*;
    match constant {
        Utf8(text) => escaped(text),
        Integer(value) => value.to_string(),
        Long(value) => format!("{value}l"),
        Float(value) => decimal(value) + "f",
        Double(value) => decimal(value) + "d",
        String(text) | Class(text) | MethodType(text) | Module(text) | Package(text) => {
            format!("#{text}")
        }
        Member { class, name_and_type, .. } => format!("#{class}.#{name_and_type}"),
        MethodHandle { kind, member } => format!("{}:#{member}", kind as u8),
        NameAndType { name: first, descriptor: second }
        | Dynamic { bootstrap: first, name_and_type: second }
        | InvokeDynamic { bootstrap: first, name_and_type: second } => {
            format!("#{first}:#{second}")
        }
    }
}

/// An entry with its references followed. Each step demands one kind of entry, so a pool that
/// points in a circle gives an error and not an endless walk.
fn value(pool: &ConstantPool, index: u16) -> Result<String> {
    use Constant::*;
    let name_and_type = |index| {
        pool.name_and_type(index).map(|(name, descriptor)| format!("{}:{descriptor}", quoted(name)))
    };
    let member = |index| {
        pool.member_ref(index)
            .map(|it| format!("{}.{}:{}", quoted(it.class), quoted(it.name), it.descriptor))
    };
    Ok(match pool.get(index)? {
        String(text) | MethodType(text) => escaped(pool.utf8(text)?),
        Class(name) | Module(name) | Package(name) => quoted(pool.utf8(name)?),
        NameAndType { .. } => name_and_type(index)?,
        Member { .. } => member(index)?,
        MethodHandle { kind, member: index } => format!("{} {}", handle_name(kind), member(index)?),
        Dynamic { bootstrap, name_and_type: index }
        | InvokeDynamic { bootstrap, name_and_type: index } => {
            format!("#{bootstrap}:{}", name_and_type(index)?)
        }
        literal => stored(literal),
    })
}

impl Printer<'_> {
    pub(super) fn value(&self, index: u16) -> Result<String> {
        value(self.pool, index)
    }

    /// An entry as an instruction's comment shows it. This class's own name is left out.
    pub(super) fn tagged(&self, index: u16) -> Result<String> {
        use Constant::*;
        let constant = self.pool.get(index)?;
        let kind = match constant {
            Integer(_) => "int",
            Float(_) => "float",
            Long(_) => "long",
            Double(_) => "double",
            Class(_) => "class",
            Member { kind: MemberKind::Field, .. } => "Field",
            Member { kind: MemberKind::Method, .. } => "Method",
            Member { kind: MemberKind::InterfaceMethod, .. } => "InterfaceMethod",
            other => other.kind_name(),
        };
        let shown = match constant {
            Member { class, name_and_type, .. } if class == self.class.this_class => name_and_type,
            _ => index,
        };
        Ok(format!("{kind} {}", self.value(shown)?))
    }

    pub(super) fn constant_pool(&mut self) -> Result<()> {
        let width = self.pool.len().to_string().len() + 1;
        for index in self.pool.indexes() {
            let constant = self.pool.get(index)?;
            let (number, kind) = (format!("#{index}"), constant.kind_name());
            let line = format!("{number:>width$} = {kind:18} {}", stored(constant));
            match self.pool.tag(index) {
                Some(tag::UTF8..=tag::DOUBLE) => self.page.line(line),
                Some(tag::METHOD_TYPE) => self.page.noted(line, format!(" {}", self.value(index)?)),
                _ => self.page.noted(line, self.value(index)?),
            }
        }
        Ok(())
    }
}

fn handle_name(kind: HandleKind) -> String {
    let name = format!("{kind:?}");
    format!("REF_{}{}", name[..1].to_lowercase(), &name[1..])
}

/// Text with the short escapes of a Java literal.
fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match "\t\n\r\u{8}\u{c}\"'\\".find(c) {
            Some(at) => escaped.extend(['\\', char::from(b"tnrbf\"'\\"[at])]),
            None => escaped.push(c),
        }
    }
    escaped
}

/// A name, in quotes unless it is Java identifiers with slashes between them.
fn quoted(name: &str) -> String {
    let is_letter = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let is_identifier =
        |part: &str| part.starts_with(|c: char| !c.is_numeric()) && part.chars().all(is_letter);
    if name.split('/').all(is_identifier) { name.into() } else { format!("\"{}\"", escaped(name)) }
}

/// A number as Java's `toString` writes it since JDK 19: the fewest digits that identify it, but
/// at least two, and an exponent outside the range from 0.001 to 10,000,000.
fn decimal<T: Copy + Display + LowerExp + Into<f64>>(number: T) -> String {
    let shortest = format!("{number:e}");
    let scientific = if shortest.contains('.') { shortest } else { format!("{number:.1e}") };
    let Some((digits, exponent)) = scientific.split_once('e') else {
        return scientific.replace("inf", "Infinity");
    };
    let size = number.into().abs();
    if size != 0.0 && !(1e-3..1e7).contains(&size) {
        format!("{digits}E{exponent}")
    } else if size.fract() == 0.0 {
        format!("{number:.1}")
    } else {
        number.to_string()
    }
}
