//! What a `SecurityManager` needs from the VM, up to JDK 23.
//!
//! An operation is allowed only if every class on the stack may do it. The library makes that
//! decision. The VM collects the classes' protection domains, from the top of the stack down to
//! the nearest `doPrivileged`, whose caller takes the responsibility on itself.

use std::ops::ControlFlow;

use ch03_runtime::class::PROTECTION_DOMAIN;
use ch03_runtime::prelude::*;
use parking_lot::Mutex;

use crate::reflect::{is_reflection_frame, mirrors};

const CONTROLLER: &str = "java/security/AccessController";
const CONTEXT: &str = "java/security/AccessControlContext";
static CONTEXT_CLASS: KnownClass = KnownClass::new(CONTEXT);
static DOMAINS: KnownField<Handle> = KnownField::new(CONTEXT, "context");
static PRIVILEGED_CONTEXT: KnownField<Handle> = KnownField::new(CONTEXT, "privilegedContext");
static IS_PRIVILEGED: KnownField<bool> = KnownField::new(CONTEXT, "isPrivileged");
static IS_AUTHORIZED: KnownField<bool> = KnownField::new(CONTEXT, "isAuthorized");
static DOMAIN: KnownClass = KnownClass::new("java/security/ProtectionDomain");
static INHERITED: KnownField<Handle> =
    KnownField::new("java/lang/Thread", "inheritedAccessControlContext");
static MANAGER: KnownField<Handle> = KnownField::new("java/lang/System", "security");
static CHECK_PACKAGE_ACCESS: KnownMethod =
    KnownMethod::new("java/lang/ClassLoader", "checkPackageAccess", "");
static RUN: KnownMethod = KnownMethod::new("java/security/PrivilegedAction", "run", "");
static RUN_THROWING: KnownMethod =
    KnownMethod::new("java/security/PrivilegedExceptionAction", "run", "");

/// The arguments of one `doPrivileged` that has not returned.
#[derive(Clone, Copy)]
struct Privilege {
    context: Handle,
    caller: Handle,
}

/// A thread's innermost [`Privilege`].
#[derive(Default)]
struct Innermost(Mutex<Option<Privilege>>);

/// HotSpot reads the arguments of `executePrivileged` out of its frame, which ties its compilers'
/// hands. We replace the method with one that leaves them where they are easy to find.
pub(crate) fn install(vm: VmBuilder) -> VmBuilder {
    let plain = "executePrivileged(Ljava/security/PrivilegedAction;\
        Ljava/security/AccessControlContext;Ljava/lang/Class;)Ljava/lang/Object;";
    let throwing = "executePrivileged(Ljava/security/PrivilegedExceptionAction;\
        Ljava/security/AccessControlContext;Ljava/lang/Class;)Ljava/lang/Object;";
    let vm = vm.make_native(CONTROLLER, "executePrivileged");
    [(plain, &RUN), (throwing, &RUN_THROWING)].into_iter().fold(vm, |vm, (signature, run)| {
        vm.native(CONTROLLER, signature, move |t: &mut Thread, action: Handle, context, caller| {
            let outer = innermost(t).lock().replace(Privilege { context, caller });
            let result = run.call(t, args![action]);
            *innermost(t).lock() = outer;
            result.map(Value::get::<Handle>)
        })
    })
}

fn innermost(t: &Thread) -> &Mutex<Option<Privilege>> {
    &t.extensions.get_or_default::<Innermost>().0
}

/// A class's protection domain. The JDK's core has none, and may do anything.
fn domain_of(t: &Thread, class: ClassRef) -> Option<Ref<'_>> {
    class.existing_mirror()?.get(t)?.follow(&PROTECTION_DOMAIN)
}

/// Lets the security manager, if there is one, keep a class from the class that asked for it.
pub(super) fn check_package_access(
    t: &mut Thread,
    loader: Handle,
    class: ClassRef,
    caller: Handle,
) -> Result<()> {
    let system = MANAGER.find(t).and_then(|field| field.class.existing_mirror()?.get(t));
    if loader.is_null() || system.and_then(|system| system.follow(&MANAGER)).is_none() {
        return Ok(());
    }
    let domain = t.get(caller).and_then(Ref::mirrored).and_then(|caller| domain_of(t, caller));
    if let Some(domain) = domain.map(Ref::handle) {
        let mirror = t.mirror(class.element())?;
        CHECK_PACKAGE_ACCESS.call(t, args![loader, mirror, domain])?;
    }
    Ok(())
}

/// The domains on the stack, as far as the nearest `doPrivileged` if there is one.
fn domains_on_stack(t: &Thread, privilege: Option<Privilege>) -> Vec<Handle> {
    let mut domains = Vec::new();
    t.walk(|frame| {
        let method = frame.method;
        let is_last = method.name() == "executePrivileged" && method.class.name() == CONTROLLER;
        let caller = privilege.filter(|_| is_last).and_then(|it| t.get(it.caller)?.mirrored());
        let domain = domain_of(t, caller.unwrap_or(method.class));
        domains.extend(domain.filter(|domain| domains.last() != Some(domain)));
        if is_last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    domains.into_iter().map(Ref::handle).collect()
}

exports! {
    /// The `AccessControlContext` of the stack, or null if it sets no limits at all.
    fn JVM_GetStackAccessControlContext(t, _class: Handle) -> Handle {
        let privilege = *innermost(t).lock();
        let domains = domains_on_stack(t, privilege);
        if domains.is_empty() && privilege.is_some_and(|it| it.context.is_null()) {
            return Ok(Handle::NULL);
        }
        let context = CONTEXT_CLASS.initialized(t).and_then(|class| t.new_object(class))?;
        if !domains.is_empty() {
            let class = DOMAIN.get(t)?;
            let array = t.array_of_objects(class, domains, |_, domain| Ok(domain))?;
            DOMAINS.set(t, context, array);
        }
        PRIVILEGED_CONTEXT.set(t, context, privilege.map_or(Handle::NULL, |it| it.context));
        IS_PRIVILEGED.set(t, context, privilege.is_some());
        IS_AUTHORIZED.set(t, context, true);
        Ok(context)
    }

    /// The context in which this thread was made.
    fn JVM_GetInheritedAccessControlContext(t, _class: Handle) -> Handle {
        Ok(t.java_thread().and_then(|thread| thread.follow(&INHERITED)).into())
    }

    /// `SecurityManager.getClassContext`: the class of each frame, innermost first.
    fn JVM_GetClassContext(t) -> Handle {
        let methods = t.frames().into_iter().map(|frame| frame.method);
        let shown = methods.filter(|&method| !method.is_native() && !is_reflection_frame(method));
        mirrors(t, &shown.map(|method| method.class).collect::<Vec<_>>())
    }
}
