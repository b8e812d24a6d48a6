//! Classes, fields and methods, declared as nearly as possible in Java.

use super::Printer;
use super::signature::Signature;
use crate::error::{FormatError, Result};
use crate::{Access, Attributes, Member};

/// The name of each bit from the lowest, or `-` where it has none. The same bit has different
/// names on a class, a field and a method.
pub(crate) type FlagNames = &'static str;

pub(crate) const CLASS_FLAGS: FlagNames =
    "public - - - final super - - - interface abstract - synthetic annotation enum module";
pub(crate) const FIELD_FLAGS: FlagNames =
    "public private protected static final - volatile transient - - - - synthetic - enum";
pub(crate) const METHOD_FLAGS: FlagNames = "public private protected static final synchronized \
    bridge varargs native - abstract strict synthetic";

// The bits that are keywords in Java.
const CLASS_KEYWORDS: FlagNames = "public - - - final - - - - - abstract";
pub(super) const INNER_KEYWORDS: FlagNames =
    "public private protected static final - - - - - abstract";
const FIELD_KEYWORDS: FlagNames = "public private protected static final - volatile transient";
const METHOD_KEYWORDS: FlagNames =
    "public private protected static final synchronized - - native - abstract strictfp";

/// The names of the bits that are set.
pub(crate) fn flag_names(bits: u16, names: FlagNames) -> impl Iterator<Item = &'static str> {
    let set = names.split(' ').enumerate().filter(move |(bit, _)| bits >> bit & 1 != 0);
    set.map(|(_, name)| name).filter(|&name| name != "-")
}

/// The names of the bits that are set, each followed by a space.
pub(super) fn keywords(access: Access, names: FlagNames) -> String {
    flag_names(access.bits(), names).flat_map(|name| [name, " "]).collect()
}

/// The specification's names for the bits that are set.
pub(super) fn acc_names(bits: u16, names: FlagNames) -> Vec<String> {
    flag_names(bits, names).map(|name| format!("ACC_{}", name.to_uppercase())).collect()
}

/// The flags as a number and then by name. A bit with no name is shown as a number again.
pub(super) fn flags_line(access: Access, names: FlagNames) -> String {
    let bits = (0..16).rev().map(|bit| access.bits() & 1 << bit).filter(|&bit| bit != 0);
    let nameless = bits.filter(|&bit| flag_names(bit, names).next().is_none());
    let mut all = acc_names(access.bits(), names);
    all.extend(nameless.map(|bit| format!("{bit:#x}")));
    format!("flags: (0x{:04x}) {}", access.bits(), all.join(", "))
}

/// An interface is abstract without saying so.
pub(super) fn as_declared(access: Access) -> Access {
    if access.contains(Access::INTERFACE) { access - Access::ABSTRACT } else { access }
}

pub(super) fn dotted(name: &str) -> String {
    name.replace('/', ".")
}

impl Printer<'_> {
    /// The generic signature, if there is one that makes sense.
    fn generic(&self, attributes: Attributes) -> Result<Option<Signature>> {
        let text = attributes.signature(self.pool)?;
        Ok(text.and_then(|text| Signature::parse(text, self.options.verbose)))
    }

    /// The generic signature, or failing that the descriptor.
    pub(super) fn type_of(&self, attributes: Attributes, descriptor: u16) -> Result<Signature> {
        let text = self.pool.utf8(descriptor)?;
        self.generic(attributes)?.or_else(|| Signature::parse(text, false)).ok_or_else(|| {
            FormatError::new(self.pool.offset(descriptor), format!("Illegal signature \"{text}\""))
        })
    }

    /// The names of these `Class`, `Module` or `Package` entries, with dots.
    pub(super) fn java_names(&self, indexes: impl IntoIterator<Item = u16>) -> Result<Vec<String>> {
        indexes.into_iter().map(|index| self.java_name(index)).collect()
    }

    pub(super) fn java_name(&self, index: u16) -> Result<String> {
        use crate::Constant::{Class, Module, Package};
        match self.pool.get(index)? {
            Class(name) | Module(name) | Package(name) => self.pool.utf8(name).map(dotted),
            _ => Err(self.pool.mismatch(index, "Class")),
        }
    }

    pub(super) fn class_declaration(&self) -> Result<String> {
        let class = self.class;
        if let Some(module) = self.module()? {
            return self.module_declaration(module);
        }
        let is_interface = class.access.contains(Access::INTERFACE);
        let mut text = keywords(as_declared(class.access), CLASS_KEYWORDS);
        text += if is_interface { "interface " } else { "class " };
        text += class.name()?;
        let (parent, interfaces) = match self.generic(class.attributes)? {
            Some(Signature { type_parameters, types, .. }) => {
                text += &type_parameters;
                let shown = self.options.verbose || types[0] != "java/lang/Object";
                (shown.then(|| types[0].clone()), types[1..].join(", "))
            }
            None => (
                class.super_name()?.filter(|&name| name != "java/lang/Object").map(String::from),
                self.java_names(class.interfaces)?.join(","),
            ),
        };
        if let Some(parent) = parent.filter(|_| !is_interface) {
            text += &format!(" extends {parent}");
        }
        if !interfaces.is_empty() {
            text += if is_interface { " extends " } else { " implements " };
            text += &interfaces;
        }
        Ok(dotted(&text))
    }

    pub(super) fn field_declaration(&self, field: &Member) -> Result<String> {
        let java_type = dotted(&self.type_of(field.attributes, field.descriptor_index)?.types[0]);
        let modifiers = keywords(field.access, FIELD_KEYWORDS);
        Ok(format!("{modifiers}{java_type} {};", field.name(self.pool)?))
    }

    pub(super) fn method_declaration(&self, method: &Member) -> Result<String> {
        let (name, access) = (method.name(self.pool)?, method.access);
        let signature = self.type_of(method.attributes, method.descriptor_index)?;
        let mut text = keywords(access, METHOD_KEYWORDS);
        if name == "<clinit>" {
            return Ok(text + "{};");
        }
        let is_default = self.class.access.contains(Access::INTERFACE)
            && !access.intersects(Access::ABSTRACT | Access::STATIC | Access::PRIVATE);
        if is_default && self.class.version.since(8) {
            text += "default ";
        }
        if !signature.type_parameters.is_empty() {
            text += &(dotted(&signature.type_parameters) + " ");
        }
        text += &match name {
            "<init>" => dotted(self.class.name()?),
            _ => format!("{} {name}", dotted(&signature.types[0])),
        };
        let mut parameters = dotted(&signature.parameters.join(", "));
        if let Some(at) = parameters.rfind("[]").filter(|_| access.contains(Access::VARARGS)) {
            parameters.replace_range(at..at + 2, "...");
        }
        text += &format!("({parameters})");
        if let Some(classes) = method.attributes.exceptions(self.pool)? {
            // The JDK's tool leaves the slashes in a generic `throws` clause.
            let generic = Some(signature.throws).filter(|throws| !throws.is_empty());
            let throws = generic.map_or_else(|| self.java_names(classes), Ok)?;
            text += &format!(" throws {}", throws.join(", "));
        }
        Ok(text + ";")
    }
}
