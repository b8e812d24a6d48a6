//! Resolution (JVMS 5.4.3): from a name in the constant pool to the thing that it names.
//!
//! It happens when an instruction first runs, so a class that is never used is never loaded, and
//! a missing one does no harm until then. The outcome is kept in the class's run-time pool.

use ch01_classfile::MethodDescriptor;
use ch01_classfile::{Constant, ConstantPool, FieldType, FormatError, MemberKind, MemberRef};
use ch02_classloader::constrain;
use ch02_classloader::dispatch::{find_field, find_interface_method, find_method};
use ch03_runtime::class::Resolved;
use ch03_runtime::seam::Linkage;

use ch03_runtime::prelude::*;

use crate::access;

/// Only a class that was not verified can get this message.
const MISUSED: &str = "A constant is not of the kind that its instruction needs";

/// Catches the pending exception, and keeps it for as long as a class is loaded.
fn keep_error(t: &mut Thread, from: ClassRef) -> Resolved {
    Resolved::Failed(from.loader.roots.add(t.get(t.catch())))
}

// ANCHOR: once
/// Resolves an entry unless that has been done, and remembers a `LinkageError` too.
fn once(
    t: &mut Thread,
    from: ClassRef,
    key: impl Into<u64> + Copy,
    resolve: impl FnOnce(&mut Thread) -> Result<Resolved>,
) -> Result<Resolved> {
    let resolved = match from.pool.get(key) {
        Some(known) => known,
        None => match t.scope(resolve) {
            Ok(found) => from.pool.publish(key, found),
            Err(_) if t.pending_is(errors::LINKAGE) => from.pool.publish(key, keep_error(t, from)),
            Err(thrown) => return Err(thrown),
        },
    };
    match resolved {
        Resolved::Failed(error) => Err(t.throw_object(error.into())),
        resolved => Ok(resolved),
    }
}
// ANCHOR_END: once

/// Reads a class's pool. Only a class that was not verified can ask for what is not there.
fn read<'c, T>(
    t: &mut Thread,
    class: &'c ClassRef,
    read: impl FnOnce(&'c ConstantPool<'c>) -> Result<T, FormatError>,
) -> Result<T> {
    let pool = &class.file().expect("a class with code has a file").pool;
    read(pool).map_err(|error| t.throw(error.kind().java_class(), error.describe(class.name())))
}

/// The names in a field or method reference.
fn member_ref<'c>(t: &mut Thread, from: &'c ClassRef, index: u16) -> Result<MemberRef<'c>> {
    read(t, from, |pool| pool.member_ref(index))
}

macro_rules! expect {
    ($variant:ident, $t:ident, $resolved:expr) => {
        match $resolved? {
            Resolved::$variant(found) => Ok(found),
            _ => Err($t.throw(errors::VERIFY, MISUSED)),
        }
    };
}

// ANCHOR: class
/// Resolves a `Class` entry.
pub fn class(t: &mut Thread, from: ClassRef, index: u16) -> Result<ClassRef> {
    let resolve = |t: &mut Thread| {
        let name = read(t, &from, |pool| pool.class_name(index))?;
        let class = t.load_class(from.loader, name)?;
        if !access::is_exempt(t, from) {
            access::check_class(t, from, class)?;
        }
        Ok(Resolved::Class(class))
    };
    expect!(Class, t, once(t, from, index, resolve))
}
// ANCHOR_END: class

// ANCHOR: field
/// Resolves the class that a field or method reference names, which may only inherit the member.
pub fn owner(t: &mut Thread, from: ClassRef, index: u16) -> Result<ClassRef> {
    match read(t, &from, |pool| pool.get(index))? {
        Constant::Member { class: owner, .. } => class(t, from, owner),
        _ => Err(t.throw(errors::VERIFY, MISUSED)),
    }
}

/// Resolves a `Fieldref`.
pub fn field(t: &mut Thread, from: ClassRef, index: u16) -> Result<FieldRef> {
    let resolve = |t: &mut Thread| {
        let member = member_ref(t, &from, index)?;
        let named = class(t, from, member.class_index)?;
        lookup_field(t, Some(from), named, member.name, member.descriptor).map(Resolved::Field)
    };
    expect!(Field, t, once(t, from, index, resolve))
}
// ANCHOR_END: field

/// Resolves a `Methodref` or an `InterfaceMethodref`.
pub fn method(t: &mut Thread, from: ClassRef, index: u16) -> Result<MethodRef> {
    expect!(Method, t, method_or_linkage(t, from, index, false))
}

/// Links a call to a method that is signature polymorphic.
pub fn polymorphic(t: &mut Thread, from: ClassRef, index: u16) -> Result<Linkage> {
    expect!(Linked, t, method_or_linkage(t, from, index, true))
}

fn method_or_linkage(t: &mut Thread, from: ClassRef, index: u16, link: bool) -> Result<Resolved> {
    once(t, from, u64::from(index) | u64::from(link) << 16, |t| {
        let member = member_ref(t, &from, index)?;
        let named = class(t, from, member.class_index)?;
        if named.is_interface() != (member.kind == MemberKind::InterfaceMethod) {
            let (found, wanted, tag) = match named.is_interface() {
                true => ("interface", "class", "InterfaceMethodref"),
                false => ("class", "interface", "Methodref"),
            };
            let message = match named.declared_method(member.name, member.descriptor) {
                Some(it) if it.is_static() => {
                    format!("Method '{}' must be {tag} constant", it.external_name())
                }
                _ => format!("Found {found} {named}, but {wanted} was expected"),
            };
            return Err(t.throw(errors::INCOMPATIBLE_CLASS_CHANGE, message));
        }
        let method = lookup_method(t, Some(from), named, member.name, member.descriptor)?;
        match link {
            true => {
                t.vm.linker.polymorphic(t, from, method, member.descriptor).map(Resolved::Linked)
            }
            false => Ok(Resolved::Method(method)),
        }
    })
}

// ANCHOR: call_site
/// Links the `invokedynamic` at `bci`. Two instructions that share an entry are linked apart.
pub fn call_site(t: &mut Thread, from: MethodRef, bci: u16, index: u16) -> Result<Linkage> {
    let key = 1 << 32 | u64::from(from.index) << 16 | u64::from(bci);
    let link = |t: &mut Thread| t.vm.linker.call_site(t, from.class, index).map(Resolved::Linked);
    expect!(Linked, t, once(t, from.class, key, link))
}
// ANCHOR_END: call_site

/// Resolves any entry that `ldc` can load.
pub fn constant(t: &mut Thread, from: ClassRef, index: u16) -> Result<Value> {
    Ok(match constant_entry(t, from, index)? {
        Resolved::Object(root) => Handle::from(root).into(),
        Resolved::Plain(value) => value,
        _ => return Err(t.throw(errors::VERIFY, "A constant cannot be loaded")),
    })
}

/// Like [`constant`], but gives an object as the root that holds it.
pub fn constant_entry(t: &mut Thread, from: ClassRef, index: u16) -> Result<Resolved> {
    let keep = |t: &Thread, value: Value| match t.root(from, value) {
        Some(root) => Resolved::Object(root),
        None if matches!(value, Value::Object(_)) => Resolved::Plain(Handle::NULL.into()),
        None => Resolved::Plain(value),
    };
    match read(t, &from, |pool| pool.get(index))? {
        Constant::Integer(value) => Ok(Resolved::Plain(value.into())),
        Constant::Float(value) => Ok(Resolved::Plain(value.into())),
        Constant::Long(value) => Ok(Resolved::Plain(value.into())),
        Constant::Double(value) => Ok(Resolved::Plain(value.into())),
        Constant::Class(_) => {
            class(t, from, index).and_then(|class| t.mirror_root(class)).map(Resolved::Object)
        }
        Constant::String(_) => once(t, from, index, |t| {
            let text = read(t, &from, |pool| pool.string(index))?;
            t.literal(text).map(|string| keep(t, string.into()))
        }),
        _ => once(t, from, index, |t| {
            t.check_native_stack()?; // a dynamic constant may be its own argument
            t.vm.linker.constant(t, from, index).map(|value| keep(t, value))
        }),
    }
}

/// Finds a field of `named` or a supertype (JVMS 5.4.3.2), and checks that `caller` may use it.
pub fn lookup_field(
    t: &mut Thread,
    caller: Option<ClassRef>,
    named: ClassRef,
    name: &str,
    descriptor: &str,
) -> Result<FieldRef> {
    let Some(field) = find_field(&named, name, descriptor) else {
        let message = match FieldType::parse(descriptor) {
            Some(ty) if t.vm.jdk.feature() > 17 => {
                format!("Class {named} does not have member field '{ty} {name}'")
            }
            _ => name.into(),
        };
        return Err(t.throw(errors::NO_SUCH_FIELD, message));
    };
    check_use(t, caller, named, &field, || format!("field {field}")).map(|()| field)
}

/// Finds a method of a class (JVMS 5.4.3.3) or an interface (5.4.3.4), and checks that `caller`
/// may use it.
pub fn lookup_method(
    t: &mut Thread,
    caller: Option<ClassRef>,
    named: ClassRef,
    name: &str,
    descriptor: &str,
) -> Result<MethodRef> {
    let found = match named.is_interface() {
        true => find_interface_method(&named, name, descriptor),
        false if name == "<init>" => named.declared_method(name, descriptor),
        false => find_method(&named, name, descriptor),
    };
    let polymorphic = || {
        let mut methods = named.ancestry().flat_map(|class| class.methods.pointers());
        methods.find(|method| method.name() == name && method.is_signature_polymorphic())
    };
    let Some(method) = found.or_else(polymorphic) else {
        let external = |name: &str| {
            MethodDescriptor::parse(descriptor).map_or(name.into(), |it| it.external(name))
        };
        let message = match name == "<init>" && find_method(&named, name, descriptor).is_some() {
            true => format!("{named}: method '{}' not found", external(name)),
            false => format!("'{}'", external(&format!("{named}.{name}"))),
        };
        return Err(t.throw(errors::NO_SUCH_METHOD, message));
    };
    let describe = || format!("method '{}'", method.external_name());
    check_use(t, caller, named, &method, describe).map(|()| method)
}

/// Checks access to a member, and binds the two loaders to agree on the types in its descriptor.
fn check_use(
    t: &mut Thread,
    caller: Option<ClassRef>,
    named: ClassRef,
    member: &impl Member<Class = ClassRef>,
    describe: impl Fn() -> String,
) -> Result<()> {
    let Some(caller) = caller.filter(|&caller| !access::is_exempt(t, caller)) else {
        return Ok(());
    };
    access::check_member(t, (caller, named), member, &describe)?;
    let when = || format!("when resolving {}", describe());
    constrain(t, member.descriptor(), &caller.loader, &member.class().loader, when)
}

/// Throws unless a method that was found in `named` is static just if its caller takes it to be.
pub fn check_static(
    t: &mut Thread,
    named: ClassRef,
    method: MethodRef,
    wanted: bool,
) -> Result<()> {
    let expectation = match (wanted, named.is_interface()) {
        _ if method.is_static() == wanted => return Ok(()),
        (true, _) => "Expected static",
        (false, true) => "Expected instance not static",
        (false, false) => "Expecting non-static",
    };
    let message = format!("{expectation} method '{}'", method.external_name());
    Err(t.throw(errors::INCOMPATIBLE_CLASS_CHANGE, message))
}

/// The method that `invokespecial` runs. For `super.m()` the search starts from the caller's
/// superclass as it is now, whichever class javac named.
pub fn special_target(
    t: &mut Thread,
    caller: ClassRef,
    named: ClassRef,
    resolved: MethodRef,
) -> Result<MethodRef> {
    let is_super_call = !resolved.is_constructor() && !named.is_interface() && named != caller;
    let start = caller.superclass.filter(|parent| is_super_call && parent.is_subtype_of(named));
    let start = start.unwrap_or(named);
    let (name, descriptor) = (resolved.name(), resolved.descriptor());
    let found = match start == named {
        true => resolved,
        false => find_method(&start, name, descriptor).unwrap_or(resolved),
    };
    if found.class != start && found.class.is_interface() {
        let interfaces = start.all_interfaces();
        let mut rivals =
            ch02_classloader::dispatch::maximally_specific(&interfaces, name, descriptor);
        rivals.retain(|method| !method.access.contains(Access::ABSTRACT));
        if rivals.len() > 1 {
            return Err(throw_conflict(t, &rivals));
        }
    }
    let target = if found.is_static() { resolved } else { found };
    if target.access.contains(Access::ABSTRACT) {
        let message = format!("'{}'", target.external_name_in(named));
        return Err(t.throw(errors::ABSTRACT_METHOD, message));
    }
    Ok(target)
}

/// Throws the error for a call that several default methods have equal claim to.
pub(crate) fn throw_conflict(t: &mut Thread, rivals: &[MethodRef]) -> Thrown {
    let names: Vec<_> =
        rivals.iter().map(|it| format!("{}.{}", it.class.name(), it.name())).collect();
    let message = format!("Conflicting default methods: {}", names.join(" "));
    t.throw(errors::INCOMPATIBLE_CLASS_CHANGE, message)
}
