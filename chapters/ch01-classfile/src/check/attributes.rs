//! Which attributes mean something where, and since when (JVMS §4.7). Any other attribute, and
//! any of these in another place or an older file, is skipped as unknown.

use super::Checker;
use crate::error::{Result, ensure};
use crate::pool::tag;
use crate::{Attribute, Attributes, Table};

/// What a table of attributes belongs to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Class,
    Field,
    StaticField,
    Method,
    Code,
    Component,
}

use Place::*;

const DECLARATIONS: &[Place] = &[Class, Field, StaticField, Method];
const ANNOTATED: &[Place] = &[Class, Field, StaticField, Method, Component];
const ONCE: bool = false;
const MANY: bool = true;

/// A name, the Java release that brought it, where it may be, and how often. Commonest first.
const KNOWN: &[(&str, u16, &[Place], bool)] = &[
    ("Code", 1, &[Method], ONCE),
    ("LineNumberTable", 1, &[Code], MANY),
    ("LocalVariableTable", 1, &[Code], MANY),
    ("StackMapTable", 6, &[Code], ONCE),
    ("Signature", 5, ANNOTATED, ONCE),
    ("LocalVariableTypeTable", 5, &[Code], MANY),
    ("Exceptions", 1, &[Method], MANY),
    ("ConstantValue", 1, &[StaticField], ONCE),
    ("MethodParameters", 1, &[Method], ONCE),
    ("SourceFile", 1, &[Class], ONCE),
    ("InnerClasses", 1, &[Class], ONCE),
    ("NestHost", 11, &[Class], ONCE),
    ("NestMembers", 11, &[Class], ONCE),
    ("EnclosingMethod", 5, &[Class], ONCE),
    ("BootstrapMethods", 7, &[Class], ONCE),
    ("Record", 16, &[Class], ONCE),
    ("PermittedSubclasses", 17, &[Class], ONCE),
    ("SourceDebugExtension", 1, &[Class], ONCE),
    ("Synthetic", 1, DECLARATIONS, MANY),
    ("Deprecated", 1, DECLARATIONS, MANY),
    ("RuntimeVisibleAnnotations", 5, ANNOTATED, ONCE),
    ("RuntimeInvisibleAnnotations", 5, ANNOTATED, ONCE),
    ("RuntimeVisibleTypeAnnotations", 5, ANNOTATED, ONCE),
    ("RuntimeInvisibleTypeAnnotations", 5, ANNOTATED, ONCE),
    ("RuntimeVisibleParameterAnnotations", 5, &[Method], ONCE),
    ("RuntimeInvisibleParameterAnnotations", 5, &[Method], ONCE),
    ("AnnotationDefault", 5, &[Method], ONCE),
];

impl Checker<'_, '_> {
    /// Applies the rules that hold everywhere, and passes each other known attribute to `check`.
    pub(super) fn attributes<'b>(
        &mut self,
        attributes: Attributes<'b>,
        place: Place,
        mut check: impl FnMut(&mut Self, &str, Attribute<'b>) -> Result<()>,
    ) -> Result<()> {
        let mut seen = [false; KNOWN.len()];
        for (at, attribute) in attributes.located() {
            self.expect(attribute.name_index, tag::UTF8, at, "an attribute's name")?;
            let name = self.pool.utf8_bytes(attribute.name_index)?;
            let Some(row) = KNOWN.iter().position(|row| row.0.as_bytes() == name) else { continue };
            let (name, release, places, many) = KNOWN[row];
            if !self.version.since(release) || !places.contains(&place) {
                continue;
            }
            ensure!(many || !seen[row], at, "Multiple '{name}' attributes");
            seen[row] = true;
            match name {
                "Signature" => self.expect(attribute.decode_as(self.pool)?, tag::UTF8, at, name)?,
                "Synthetic" | "Deprecated" => {
                    let length = attribute.bytes().len();
                    ensure!(length == 0, at + 2, "Wrong {name} attribute length {length}");
                }
                _ => check(self, name, attribute)?,
            }
        }
        Ok(())
    }

    /// Checks an attribute that is a list of classes.
    pub(super) fn classes(&self, attribute: Attribute, name: &str) -> Result<()> {
        let classes: Table<u16> = attribute.decode_as(self.pool)?;
        classes.located().try_for_each(|(at, class)| self.expect(class, tag::CLASS, at, name))
    }
}
