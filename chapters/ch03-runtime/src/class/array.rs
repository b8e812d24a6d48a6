//! The classes that have no class file: those of arrays and of primitive types (JVMS 5.3.3).

use ch01_classfile::{Access, BasicType};

use super::define::Outline;
use super::{Class, ModuleRef, Shape, State};
use crate::{ClassRef, KnownClass, Result, Thread, errors};

static OBJECT: KnownClass = KnownClass::new("java/lang/Object");
static CLONEABLE: KnownClass = KnownClass::new("java/lang/Cloneable");
static SERIALIZABLE: KnownClass = KnownClass::new("java/io/Serializable");

/// Nobody can extend these classes, or make an instance of one with `new`.
const SEALED: Access = Access::FINAL.union(Access::ABSTRACT);

/// Makes `int.class`, `void.class` and the rest.
pub(crate) fn primitive_classes(module: ModuleRef) -> Vec<ClassRef> {
    let class = |ty: BasicType| {
        let outline = Outline::new(ty.java_name().into(), module, Access::PUBLIC | SEALED);
        let class = Class::create(Outline { shape: Shape::Primitive(ty), ..outline });
        class.advance(State::Initialized);
        module.loader.defined.lock().push(class);
        class
    };
    BasicType::PRIMITIVES.into_iter().chain([BasicType::Void]).map(class).collect()
}

impl ClassRef {
    /// The class of arrays of this one, if anybody has asked for it yet.
    pub fn existing_array(self) -> Option<ClassRef> {
        self.array_class.get().copied()
    }
}

impl Thread {
    /// The class of arrays of `component`. It belongs to the loader of its elements.
    #[inline]
    pub fn array_class(&mut self, component: ClassRef) -> Result<ClassRef> {
        match component.array_class.get() {
            Some(&class) => Ok(class),
            None => self.make_array_class(component),
        }
    }

    fn make_array_class(&mut self, component: ClassRef) -> Result<ClassRef> {
        let name = format!("[{}", component.descriptor());
        if name == "[V" || name.bytes().take_while(|&byte| byte == b'[').count() > 255 {
            return Err(self.throw_plain(errors::ILLEGAL_ARGUMENT));
        }
        let object = OBJECT.get(self)?;
        let interfaces = vec![CLONEABLE.get(self)?, SERIALIZABLE.get(self)?];
        self.link(object)?;
        Ok(*component.array_class.get_or_init(|| {
            let access = component.access & Access::PUBLIC | SEALED;
            let class = Class::create(Outline {
                shape: Shape::Array(component.basic_type()),
                component: Some(component),
                superclass: Some(object),
                interfaces,
                ..Outline::new(name, component.module, access)
            });
            class.set_tables(object.tables.get().cloned().unwrap_or_default());
            class.advance(State::Initialized);
            class.loader.defined.lock().push(class);
            class
        }))
    }
}
