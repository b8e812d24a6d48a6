//! Dynamic call sites and dynamic constants (JVMS 5.4.3.6). Both are a name, a type and a row of
//! the `BootstrapMethods` attribute, which says whom to ask what they mean.

use ch01_classfile::{Constant, FieldType};
use ch03_runtime::prelude::*;
use ch03_runtime::seam::Linkage;
use ch04_interpreter::resolve;
use ch05_natives::reflect;

use crate::constant::{field_type, method_type, pool};
use crate::event::CallSiteLinked;
use crate::polymorphic::ask_for_linkage;
use crate::{NATIVES, checked};

static OBJECT: KnownClass = KnownClass::new("java/lang/Object");
static LINK_CALL_SITE: KnownMethod = KnownMethod::new(NATIVES, "linkCallSite", "");
static LINK_CONSTANT: KnownMethod = KnownMethod::new(NATIVES, "linkDynamicConstant", "");

/// A class's `BootstrapMethods`. The rows vary in length, so we decode them all once.
struct Rows(Vec<(u16, Vec<u16>)>);

/// An `InvokeDynamic` or `Dynamic` entry, followed as far as its row.
// ANCHOR: specifier
struct Specifier<'c> {
    caller: ClassRef,
    index: u16,
    name: &'c str,
    descriptor: &'c str,
    /// The `MethodHandle` entry of the bootstrap method.
    method: u16,
    /// The entries to pass to it.
    arguments: &'c [u16],
}
// ANCHOR_END: specifier

impl<'c> Specifier<'c> {
    fn read(class: &'c ClassRef, index: u16) -> Specifier<'c> {
        let pool = pool(class);
        let (Constant::InvokeDynamic { bootstrap, name_and_type }
        | Constant::Dynamic { bootstrap, name_and_type }) = checked(pool.get(index))
        else {
            unreachable!("only these two entries have a bootstrap method")
        };
        let rows = class.extensions.get_or_init(|| {
            let table = class.file().and_then(|it| checked(it.attributes.bootstrap_methods(pool)));
            let rows = table.iter().flat_map(|table| table.iter());
            Rows(rows.map(|row| (row.method, row.arguments.iter().collect())).collect())
        });
        let (method, arguments) = &rows.0[usize::from(bootstrap)];
        let (name, descriptor) = checked(pool.name_and_type(name_and_type));
        Specifier { caller: *class, index, name, descriptor, method: *method, arguments }
    }

    /// Resolves all the parts, in the order that the specification gives, and passes them to one
    /// of the library's methods, followed by `more`.
    // ANCHOR: ask
    fn ask(&self, t: &mut Thread, library: &KnownMethod, more: &[Value]) -> Result<Value> {
        let caller = self.caller;
        let bootstrap_method = resolve::constant(t, caller, self.method)?;
        let ty = match self.descriptor.starts_with('(') {
            true => method_type(t, caller, self.descriptor)?,
            false => field_type(t, caller, self.descriptor)?,
        };
        let (object, indexes) = (OBJECT.get(t)?, self.arguments.iter());
        let constants = t.array_of_objects(object, indexes, |t, &it| boxed(t, caller, it))?;
        let (mirror, name) = (t.mirror(caller)?, t.literal(self.name)?);

        let mut arguments = [args![mirror, bootstrap_method, name, ty, constants], more].concat();
        if library.get(t)?.argument_types().count() > arguments.len() {
            arguments.insert(1, i32::from(self.index).into()); // JDK 17 wants this too
        }
        library.call(t, &arguments)
    }
    // ANCHOR_END: ask

    /// The simple name of the class that has the bootstrap method.
    fn bootstrap_name(&self) -> String {
        let pool = pool(&self.caller);
        let Constant::MethodHandle { member, .. } = checked(pool.get(self.method)) else {
            unreachable!("a bootstrap method is a method handle")
        };
        let member = checked(pool.member_ref(member));
        member.class.rsplit('/').next().unwrap_or_default().into()
    }
}

/// Resolves a constant to an object.
fn boxed(t: &mut Thread, caller: ClassRef, index: u16) -> Result<Handle> {
    let value = resolve::constant(t, caller, index)?;
    let ty = match checked(pool(&caller).get(index)) {
        Constant::Integer(_) => BasicType::Int,
        Constant::Float(_) => BasicType::Float,
        Constant::Long(_) => BasicType::Long,
        Constant::Double(_) => BasicType::Double,
        Constant::Dynamic { .. } => Specifier::read(&caller, index).constant_type(),
        _ => BasicType::Reference,
    };
    reflect::box_value(t, ty, value)
}

impl Specifier<'_> {
    fn constant_type(&self) -> BasicType {
        FieldType::parse(self.descriptor).expect("the class file was checked").basic_type()
    }
}

/// Links one `invokedynamic` instruction.
// ANCHOR: link_call_site
pub(crate) fn link_call_site(t: &mut Thread, caller: ClassRef, index: u16) -> Result<Linkage> {
    let site = Specifier::read(&caller, index);
    let linkage =
        ask_for_linkage(t, caller, |t, appendix| site.ask(t, &LINK_CALL_SITE, args![appendix]))?;
    t.vm.emit(|| CallSiteLinked {
        caller,
        site: format!("{}{}", site.name, site.descriptor),
        bootstrap: site.bootstrap_name(),
        adapter: linkage.method,
    });
    Ok(linkage)
}
// ANCHOR_END: link_call_site

/// Computes a `Dynamic` constant.
// ANCHOR: compute_constant
pub(crate) fn compute_constant(t: &mut Thread, class: ClassRef, index: u16) -> Result<Value> {
    let constant = Specifier::read(&class, index);
    let object = constant.ask(t, &LINK_CONSTANT, &[])?;
    if constant.constant_type() == BasicType::Reference {
        return Ok(object);
    }
    let (_, number) = reflect::unbox(t, object.get()).expect("the library has converted it");
    Ok(number)
}
// ANCHOR_END: compute_constant
