//! Listing a class's members and calling them. [`crate::reflect`] does the work.

use std::ops::ControlFlow;

use ch01_classfile::ConstantPool;
use ch01_classfile::attribute::RecordComponent;
use ch02_classloader::dispatch::find_method;
use ch03_runtime::class::Hints;
use ch03_runtime::prelude::*;

use super::module::REFLECTION_LOADER;
use crate::reflect::{self, annotation_bytes, field_object, field_of, method_object, method_of};

static FIELD: KnownClass = KnownClass::new("java/lang/reflect/Field");
static METHOD: KnownClass = KnownClass::new("java/lang/reflect/Method");
static CONSTRUCTOR: KnownClass = KnownClass::new("java/lang/reflect/Constructor");
static NEW_PARAMETER: KnownMethod = KnownMethod::new("java/lang/reflect/Parameter", "<init>", "");

const RECORD_COMPONENT: &str = "java/lang/reflect/RecordComponent";
static COMPONENT: KnownClass = KnownClass::new(RECORD_COMPONENT);
/// The fields of a `RecordComponent`, in the order in which [`record_component`] fills them.
static COMPONENT_FIELDS: [KnownField<Handle>; 7] = [
    KnownField::new(RECORD_COMPONENT, "clazz"),
    KnownField::new(RECORD_COMPONENT, "name"),
    KnownField::new(RECORD_COMPONENT, "type"),
    KnownField::new(RECORD_COMPONENT, "accessor"),
    KnownField::new(RECORD_COMPONENT, "signature"),
    KnownField::new(RECORD_COMPONENT, "annotations"),
    KnownField::new(RECORD_COMPONENT, "typeAnnotations"),
];

const TYPE_ANNOTATIONS: &str = "RuntimeVisibleTypeAnnotations";

/// Keeps reflection native, since we have no method handles until the next chapter.
pub(crate) fn install(mut vm: VmBuilder) -> VmBuilder {
    vm.options.properties.push((reflect::NATIVE_ONLY.into(), "true".into()));
    vm
}

/// Describes those of a class's members that are wanted, in the order of its class file.
fn declared<M: Member>(
    t: &mut Thread,
    (class, public_only): (ClassRef, bool),
    members: impl Iterator<Item = M>,
    kind: &KnownClass,
    describe: fn(&mut Thread, M) -> Result<Handle>,
) -> Result<Handle> {
    t.link(class)?;
    let wanted = members.filter(|member| !public_only || member.access().contains(Access::PUBLIC));
    let kind = kind.get(t)?;
    t.array_of_objects(kind, wanted.collect::<Vec<_>>(), describe)
}

fn record_component(
    t: &mut Thread,
    class: ClassRef,
    pool: &ConstantPool<'_>,
    component: RecordComponent<'_>,
) -> Result<Handle> {
    let [name, descriptor] = [component.name_index, component.descriptor_index]
        .map(|index| pool.utf8(index).expect("the class file was checked"));
    let ty = t.load_type(class.loader, descriptor)?;
    let accessor = find_method(&class, name, &format!("(){descriptor}"));
    let values = [
        t.mirror(class)?,
        t.literal(name)?,
        t.mirror(ty)?,
        accessor.map_or(Ok(Handle::NULL), |accessor| method_object(t, accessor))?,
        reflect::generic_signature(t, class, component.attributes)?,
        annotation_bytes(t, class, component.attributes, "RuntimeVisibleAnnotations")?,
        annotation_bytes(t, class, component.attributes, TYPE_ANNOTATIONS)?,
    ];
    let object = COMPONENT.initialized(t).and_then(|class| t.new_object(class))?;
    COMPONENT_FIELDS.iter().zip(values).for_each(|(field, value)| field.set(t, object, value));
    Ok(object)
}

exports! {
    /// `Class.getDeclaredFields`.
    fn JVM_GetClassDeclaredFields(t, mirror: Handle, public_only: bool) -> Handle {
        let class = t.mirrored(mirror);
        let fields = class.fields.pointers().filter(|field| !field.is_injected);
        declared(t, (class, public_only), fields, &FIELD, field_object)
    }

    /// `Class.getDeclaredMethods`.
    fn JVM_GetClassDeclaredMethods(t, mirror: Handle, public_only: bool) -> Handle {
        let class = t.mirrored(mirror);
        let methods = class.methods().filter(|method| !method.name().starts_with('<'));
        declared(t, (class, public_only), methods, &METHOD, method_object)
    }

    /// `Class.getDeclaredConstructors`.
    fn JVM_GetClassDeclaredConstructors(t, mirror: Handle, public_only: bool) -> Handle {
        let class = t.mirrored(mirror);
        let constructors = class.methods().filter(|method| method.is_constructor());
        declared(t, (class, public_only), constructors, &CONSTRUCTOR, method_object)
    }

    /// `Class.getRecordComponents`.
    fn JVM_GetRecordComponents(t, mirror: Handle) -> Handle {
        let class = t.mirrored(mirror);
        let Some(file) = class.file().filter(|_| reflect::is_record(class)) else {
            return Ok(Handle::NULL);
        };
        let components = file.attributes.record(&file.pool).ok().flatten().unwrap_or_default();
        let kind = COMPONENT.get(t)?;
        t.array_of_objects(kind, components, |t, it| record_component(t, class, &file.pool, it))
    }

    /// `Executable.getParameters`, or null if the compiler was not asked to record them.
    fn JVM_GetMethodParameters(t, executable: Handle) -> Handle {
        let method = method_of(t, executable);
        let pool = &method.class.file().expect("a class with methods has a file").pool;
        let Ok(Some(rows)) = method.attributes().method_parameters(pool) else {
            return Ok(Handle::NULL);
        };
        let kind = NEW_PARAMETER.get(t)?.class;
        t.array_of_objects(kind, rows.iter().enumerate(), |t, (place, row)| {
            let index = Some(row.name_index.into()).filter(|&index| index != 0);
            let name = index.map(|index| super::constant_pool::utf8(t, pool, index)).transpose()?;
            let (name, flags) = (t.new_optional_string(name)?, i32::from(row.access.bits()));
            Ok(NEW_PARAMETER.call(t, args![name, flags, executable, place as i32])?.get())
        })
    }

    /// The annotations on the type of a field, unparsed.
    fn JVM_GetFieldTypeAnnotations(t, field: Handle) -> Handle {
        let field = field_of(t, field);
        annotation_bytes(t, field.class, field.attributes(), TYPE_ANNOTATIONS)
    }

    /// The annotations on the types in a method's declaration, unparsed.
    fn JVM_GetMethodTypeAnnotations(t, executable: Handle) -> Handle {
        let method = method_of(t, executable);
        annotation_bytes(t, method.class, method.attributes(), TYPE_ANNOTATIONS)
    }

    /// `Method.invoke`.
    fn JVM_InvokeMethod(t, method: Handle, receiver: Handle, arguments: Handle) -> Handle {
        reflect::invoke(t, method, receiver, arguments)
    }

    /// `Constructor.newInstance`.
    fn JVM_NewInstanceFromConstructor(t, constructor: Handle, arguments: Handle) -> Handle {
        reflect::new_instance(t, constructor, arguments)
    }

    /// `Reflection.getCallerClass`, which only a method that is marked as wanting it may call.
    fn JVM_GetCallerClass(t) -> Handle {
        let mut is_own = true;
        let asker = t.walk(|frame| match std::mem::take(&mut is_own) {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(frame.method),
        });
        if asker.is_some_and(|method| !method.hints().contains(Hints::CALLER_SENSITIVE)) {
            return Err(t.throw(errors::INTERNAL, "CallerSensitive annotation expected at frame 1"));
        }
        reflect::caller_class(t).map_or(Ok(Handle::NULL), |class| t.mirror(class))
    }

    /// The loader with which deserialisation finds classes: the first on the stack that is
    /// neither the JDK's nor one that reflection made for itself.
    fn JVM_LatestUserDefinedLoader(t) -> Handle {
        let found = t.walk(|frame| {
            let loader = frame.method.class.loader;
            let skipped = loader.is_privileged(t) || loader.is_a(t, REFLECTION_LOADER);
            if skipped { ControlFlow::Continue(()) } else { ControlFlow::Break(loader.object()) }
        });
        Ok(found.unwrap_or_default())
    }
}
