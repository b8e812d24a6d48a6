//! Objects that are constants, and the fields of theirs that are constants too.
//!
//! This is what makes a method handle cheap. A call site's handle is a constant, so its form is,
//! and so is the method that the form names, and then there is nothing left to look up.

use std::sync::atomic::Ordering::Acquire;

use ch01_classfile::Kind;
use ch03_runtime::heap::ARRAY_HEADER_SIZE;
use ch03_runtime::prelude::*;
use ch03_runtime::{Root, class::Shape};
use ch05_natives::reflect::is_trusted_final;

use super::Builder;
use crate::ir::{Id, Op, Place, Trap};

/// The classes whose `final` fields nobody changes, though reflection might be allowed to.
const TRUSTED: [&str; 8] =
    ["String", "Boolean", "Byte", "Character", "Short", "Integer", "Long", "Enum"];

// ANCHOR: final
/// Whether a field has its last value as soon as its object, or its class, has been initialised.
fn is_final(field: FieldRef) -> bool {
    let name =
        field.class.name().strip_prefix("java/lang/").filter(|_| field.class.loader.is_boot());
    match name {
        // The VM itself changes `System.out`, and the target of a call site.
        Some("System" | "invoke/CallSite") => false,
        Some(name) if name.starts_with("invoke/") || TRUSTED.contains(&name) => {
            field.access.contains(Access::FINAL)
        }
        _ => is_trusted_final(field),
    }
}
// ANCHOR_END: final

/// Whether the library promises to change a field only while it is zero, and its elements too.
fn is_stable(field: FieldRef) -> bool {
    let (file, attributes) =
        (field.class.file().filter(|_| field.class.is_trusted), field.attributes());
    let mut annotations = file.iter().flat_map(|file| attributes.annotation_types(&file.pool));
    annotations.any(|it| it == "Ljdk/internal/vm/annotation/Stable;")
}

impl Builder<'_> {
    /// The object that a node is, if it is a constant.
    pub(super) fn constant_object(&self, value: Id) -> Option<Ref<'_>> {
        if let Op::Object(root) = self.graph[value].op { root.get(self.t) } else { None }
    }

    /// The node for the object in one of a loader's roots.
    pub(super) fn root(&mut self, root: Root, loader: LoaderRef) -> Id {
        let id = self.graph.object(root);
        self.constants.entry(id).or_insert((loader, false));
        id
    }

    /// The node for a class's mirror.
    pub(super) fn mirror(&mut self, class: ClassRef) -> Option<Id> {
        self.mention(class);
        let Some(root) = class.existing_mirror() else { return self.leave(Trap::Unresolved) };
        Some(self.root(root, class.loader))
    }

    /// The node for a value. An object gets a root in `loader`, which was keeping it alive anyway.
    pub(super) fn constant(&mut self, value: Value, loader: LoaderRef) -> Id {
        let (kind, bits) = (value.kind().unwrap_or(Kind::Int), value.to_bits(self.t));
        let Value::Object(handle) = value else { return self.graph.constant(kind, bits as i64) };
        let Some(object) = self.t.get(handle) else { return self.graph.constant(kind, 0) };
        if let Some(&known) =
            self.constants.keys().find(|&&it| self.constant_object(it) == Some(object))
        {
            return known;
        }
        let (root, class) = (loader.roots.add(Some(object)), object.class());
        self.needs.roots.push((loader, root));
        self.mention(class);
        self.root(root, loader)
    }

    /// What a load will always give, if that is known.
    pub(super) fn constant_at(&mut self, place: Place, inputs: &[Id]) -> Option<Id> {
        let (object, &(loader, has_stable_elements)) =
            (self.constant_object(inputs[0])?, self.constants.get(&inputs[0])?);
        let (offset, is_final, is_stable) = match place {
            Place::Field(field)
                if field.is_static() || object.class().is_subtype_of(field.class) =>
            {
                (field.offset as usize, is_final(field), is_stable(field))
            }
            Place::Element(ty)
                if has_stable_elements && object.class().shape == Shape::Array(ty) =>
            {
                let index = self
                    .graph
                    .bits(inputs[1])
                    .filter(|it| (0..object.length() as i64).contains(it))?;
                (ARRAY_HEADER_SIZE + index as usize * ty.size(), false, true)
            }
            _ => return None,
        };
        (is_final || is_stable).then_some(())?;
        // SAFETY: the object has just been found to have such a place.
        let value = unsafe { object.load(offset, place.ty(), Acquire) };
        (is_final || value.to_bits(self.t) != 0).then_some(())?;
        let id = self.constant(value, loader);
        self.constants
            .entry(id)
            .and_modify(|(_, has_stable_elements)| *has_stable_elements |= is_stable);
        Some(id)
    }
}
