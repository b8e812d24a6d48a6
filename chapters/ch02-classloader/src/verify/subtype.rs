//! Which type may stand for which, and what two types have in common.
//!
//! This is where verification loads classes. Programs depend on its loading few: a class that
//! mentions a missing library must still link, so long as no such question is asked about it.

use super::class::ClassContext;
use super::fault::{Fault, Result};
use super::types::{Name, Type};

impl ClassContext<'_> {
    /// Whether a value of type `from` may be used where `to` is wanted.
    // ANCHOR: assignable
    pub fn is_assignable(&mut self, from: Type, to: Type) -> Result<bool> {
        use Type::{Null, Object, Primitives, Top};
        match (from, to) {
            _ if from == to => Ok(true),
            (_, Top) | (Null, Object(..) | Primitives(..)) => Ok(true),
            (Object(from, m), Object(to, n)) if m == n => self.is_subclass(from, to),
            (Object(_, m) | Primitives(_, m), Object(to, n)) if m > n => self.admits_arrays(to),
            _ => Ok(false),
        }
    }

    fn is_subclass(&mut self, from: Name, to: Name) -> Result<bool> {
        if to == Name::OBJECT {
            return Ok(true);
        }
        let to = self.load(to)?;
        if self.hierarchy.is_interface(to) {
            return Ok(true); // `invokeinterface` will check, every time that it runs
        }
        let from = self.load(from)?;
        Ok(self.hierarchy.is_subclass(from, to))
    }
    // ANCHOR_END: assignable

    fn admits_arrays(&mut self, to: Name) -> Result<bool> {
        if to == Name::OBJECT {
            return Ok(true);
        }
        self.load(to)?;
        Ok(matches!(self.text(to), "java/lang/Cloneable" | "java/io/Serializable"))
    }

    /// Fails with `complaint` unless `from` may be used as `to`.
    #[inline]
    pub fn assign(&mut self, from: Type, to: Type, complaint: &str) -> Result {
        if from == to || self.is_assignable(from, to)? {
            return Ok(());
        }
        Err(self.mismatch(complaint, from, &self.show(to)))
    }

    #[cold]
    pub fn mismatch(&self, complaint: &str, found: Type, wanted: &str) -> Fault {
        let found = if found == Type::Top { "no usable value".into() } else { self.show(found) };
        Fault::verify(complaint).because(format!("Expected {wanted}, but found {found}"))
    }

    /// The most that can be said of a slot that holds `a` on one path and `b` on another.
    // ANCHOR: merge
    pub fn merge(&mut self, a: Type, b: Type) -> Result<Type> {
        use Type::{Null, Object, Primitives, Top};
        Ok(match (a, b) {
            _ if a == b => a,
            (Null, other @ (Object(..) | Primitives(..))) => other,
            (other @ (Object(..) | Primitives(..)), Null) => other,
            (Object(a, m), Object(b, n)) if m == n => Object(self.common_superclass(a, b)?, n),
            (Object(..) | Primitives(..), Object(..) | Primitives(..)) => {
                // `int[][]` is an array of objects, but `int[]` is only an object.
                let depth = |ty: Type| ty.dimensions() - u8::from(matches!(ty, Primitives(..)));
                Object(Name::OBJECT, depth(a).min(depth(b)))
            }
            _ => Top,
        })
    }
    // ANCHOR_END: merge

    fn common_superclass(&mut self, a: Name, b: Name) -> Result<Name> {
        if a == Name::OBJECT || b == Name::OBJECT {
            return Ok(Name::OBJECT);
        }
        let (first, second) = (self.load(a)?, self.load(b)?);
        Ok(match self.hierarchy.common_superclass(first, second) {
            None => Name::OBJECT,
            Some(common) if common == first => a,
            Some(common) => self.pin(common),
        })
    }
}
