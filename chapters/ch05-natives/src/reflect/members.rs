//! From the VM's fields and methods to `Field`, `Method` and `Constructor` objects, and back.

use ch01_classfile::{Attributes, FieldType};
use ch03_runtime::prelude::*;

use super::mirrors;

const FIELD: &str = "java/lang/reflect/Field";
const METHOD: &str = "java/lang/reflect/Method";
const CONSTRUCTOR: &str = "java/lang/reflect/Constructor";

/// The fields that all three classes have, though they inherit none of them.
struct Description {
    class: KnownClass,
    declarer: KnownField<Handle>,
    slot: KnownField<i32>,
    modifiers: KnownField<i32>,
    signature: KnownField<Handle>,
    annotations: KnownField<Handle>,
}

/// The further fields that `Method` and `Constructor` both have.
struct Executable {
    description: Description,
    parameters: KnownField<Handle>,
    exceptions: KnownField<Handle>,
    parameter_annotations: KnownField<Handle>,
}

static FIELDS: Description = Description::new(FIELD);
static FIELD_NAME: KnownField<Handle> = KnownField::new(FIELD, "name");
static FIELD_TYPE: KnownField<Handle> = KnownField::new(FIELD, "type");
static TRUSTED_FINAL: KnownField<bool> = KnownField::new(FIELD, "trustedFinal");
static CONSTRUCTORS: Executable = Executable::new(CONSTRUCTOR);
static METHODS: Executable = Executable::new(METHOD);
static METHOD_NAME: KnownField<Handle> = KnownField::new(METHOD, "name");
static RETURN_TYPE: KnownField<Handle> = KnownField::new(METHOD, "returnType");
static DEFAULT_VALUE: KnownField<Handle> = KnownField::new(METHOD, "annotationDefault");

/// The flags that JVMS 4.5 and 4.6 give a meaning to. The rest are ignored.
const FIELD_FLAGS: u16 = 0x50DF;
const METHOD_FLAGS: u16 = 0x1DFF;

impl Description {
    const fn new(class: &'static str) -> Description {
        Description {
            class: KnownClass::new(class),
            declarer: KnownField::new(class, "clazz"),
            slot: KnownField::new(class, "slot"),
            modifiers: KnownField::new(class, "modifiers"),
            signature: KnownField::new(class, "signature"),
            annotations: KnownField::new(class, "annotations"),
        }
    }

    /// Makes an object that describes one member of `declarer`.
    fn make(
        &self,
        t: &mut Thread,
        (declarer, slot): (ClassRef, u16),
        modifiers: u16,
        attributes: Attributes<'_>,
    ) -> Result<Handle> {
        let class = self.class.initialized(t)?;
        let (object, mirror) = (t.new_object(class)?, t.mirror(declarer)?);
        let signature = generic_signature(t, declarer, attributes)?;
        let annotations = annotation_bytes(t, declarer, attributes, "RuntimeVisibleAnnotations")?;
        self.declarer.set(t, object, mirror);
        self.slot.set(t, object, slot.into());
        self.modifiers.set(t, object, modifiers.into());
        self.signature.set(t, object, signature);
        self.annotations.set(t, object, annotations);
        Ok(object)
    }

    /// The class and the slot of the member that `object` describes.
    fn locate(&self, object: Ref<'_>) -> (ClassRef, usize) {
        let class = object.follow(&self.declarer).and_then(Ref::mirrored);
        (class.expect("a member has a class"), object.get(&self.slot) as usize)
    }
}

impl Executable {
    const fn new(class: &'static str) -> Executable {
        Executable {
            description: Description::new(class),
            parameters: KnownField::new(class, "parameterTypes"),
            exceptions: KnownField::new(class, "exceptionTypes"),
            parameter_annotations: KnownField::new(class, "parameterAnnotations"),
        }
    }

    fn of(object: Ref<'_>) -> &'static Executable {
        if object.class().name() == METHOD { &METHODS } else { &CONSTRUCTORS }
    }

    fn make(&self, t: &mut Thread, method: MethodRef) -> Result<Handle> {
        let (class, attributes) = (method.class, method.attributes());
        let load = |ty: FieldType| t.load_type(class.loader, ty.as_str());
        let parameters: Vec<_> =
            method.signature().parameters().map(load).collect::<Result<_>>()?;
        let exceptions = thrown_classes(t, method)?;

        let modifiers = method.access.bits() & METHOD_FLAGS;
        let object = self.description.make(t, (class, method.index), modifiers, attributes)?;
        let (parameters, exceptions) = (mirrors(t, &parameters)?, mirrors(t, &exceptions)?);
        let annotations =
            annotation_bytes(t, class, attributes, "RuntimeVisibleParameterAnnotations")?;
        self.parameters.set(t, object, parameters);
        self.exceptions.set(t, object, exceptions);
        self.parameter_annotations.set(t, object, annotations);
        Ok(object)
    }
}

/// The classes in a method's `throws` clause.
fn thrown_classes(t: &mut Thread, method: MethodRef) -> Result<Vec<ClassRef>> {
    let pool = &method.class.file().expect("a class with methods has a file").pool;
    let indexes = method.attributes().exceptions(pool).ok().flatten().unwrap_or_default();
    let names = indexes.iter().filter_map(|index| pool.class_name(index).ok());
    names.map(|name| t.load_class(method.class.loader, name)).collect()
}

/// The generic signature among the attributes of `class` or of a member of it, or null.
pub fn generic_signature(
    t: &mut Thread,
    class: ClassRef,
    attributes: Attributes<'_>,
) -> Result<Handle> {
    let signature = class.file().and_then(|file| attributes.signature(&file.pool).ok()?);
    signature.map_or(Ok(Handle::NULL), |signature| t.literal(signature))
}

/// One attribute of `class` or of a member of it as a `byte[]`, or null. The VM never parses
/// annotations for reflection: the library does, when somebody asks for them.
pub fn annotation_bytes(
    t: &mut Thread,
    class: ClassRef,
    attributes: Attributes<'_>,
    name: &str,
) -> Result<Handle> {
    let bytes = class.file().and_then(|file| attributes.find(&file.pool, name));
    bytes.map_or(Ok(Handle::NULL), |bytes| t.new_bytes(bytes))
}

/// Makes a `Method`, or a `Constructor`. This loads every class that the method's declaration names.
pub fn method_object(t: &mut Thread, method: MethodRef) -> Result<Handle> {
    t.scope_keeping(|t| {
        if method.is_constructor() {
            return CONSTRUCTORS.make(t, method);
        }
        let (object, class) = (METHODS.make(t, method)?, method.class);
        let returned = method.signature().return_type().map_or("V", FieldType::as_str);
        let returned = t.load_type(class.loader, returned).and_then(|it| t.mirror(it))?;
        // The library compares the names of members with `==`.
        let name = t.literal(method.name())?;
        let default = annotation_bytes(t, class, method.attributes(), "AnnotationDefault")?;
        RETURN_TYPE.set(t, object, returned);
        METHOD_NAME.set(t, object, name);
        DEFAULT_VALUE.set(t, object, default);
        Ok(object)
    })
}

/// Makes a `Field`.
pub fn field_object(t: &mut Thread, field: FieldRef) -> Result<Handle> {
    t.scope_keeping(|t| {
        let ty = t.load_type(field.class.loader, field.descriptor()).and_then(|it| t.mirror(it))?;
        let modifiers = field.access.bits() & FIELD_FLAGS;
        let object = FIELDS.make(t, (field.class, field.index), modifiers, field.attributes())?;
        let name = t.literal(field.name())?;
        FIELD_NAME.set(t, object, name);
        FIELD_TYPE.set(t, object, ty);
        TRUSTED_FINAL.set(t, object, is_trusted_final(field));
        Ok(object)
    })
}

// ANCHOR: method_of
/// The method that a `Method` or a `Constructor`, which is not null, describes.
pub fn method_of(t: &Thread, object: Handle) -> MethodRef {
    let object = t.object(object);
    let (class, slot) = Executable::of(object).description.locate(object);
    class.methods.at(slot).expect("the VM chose the slot")
}
// ANCHOR_END: method_of

/// The field that a `Field`, which is not null, describes.
pub fn field_of(t: &Thread, object: Handle) -> FieldRef {
    let (class, slot) = FIELDS.locate(t.object(object));
    class.fields.at(slot).expect("the VM chose the slot")
}

/// The classes of the parameters of a `Method` or a `Constructor`.
pub(super) fn parameter_types(t: &Thread, object: Handle) -> Vec<ClassRef> {
    let types = Executable::of(t.object(object)).parameters.get(t, object);
    t.objects(types).into_iter().map(|mirror| t.mirrored(mirror)).collect()
}

/// Whether a field is so final that not even `setAccessible` lets reflection write it.
pub fn is_trusted_final(field: FieldRef) -> bool {
    field.access.contains(Access::FINAL)
        && (field.is_static() || field.class.is_hidden || is_record(field.class))
}

/// Whether a class is a record.
pub fn is_record(class: ClassRef) -> bool {
    class.access.contains(Access::FINAL)
        && class.superclass.is_some_and(|parent| parent.name() == "java/lang/Record")
        && class.file().is_some_and(|file| {
            file.version.since(16) && file.attributes.find(&file.pool, "Record").is_some()
        })
}
