//! Access control (JVMS 5.4.4). javac has checked all this once, but against the classes that it
//! saw, and nothing says that a class file came from javac.

use ch02_classloader::Host;
use ch03_runtime::prelude::*;

use crate::resolve;

/// Whether a class is above suspicion: the JDK's own, or an accessor that reflection generated.
pub(crate) fn is_exempt(t: &mut Thread, class: ClassRef) -> bool {
    class.is_trusted || t.skips_access_checks(&class.loader)
}

/// Throws `IllegalAccessError` unless code in `from` may name the class `target`.
pub fn check_class(t: &mut Thread, from: ClassRef, target: ClassRef) -> Result<()> {
    let target = target.element();
    let refusal = if target.is_primitive() || from.same_runtime_package(&target) {
        None
    } else if target.access.contains(Access::PUBLIC) {
        t.why_unreadable(from.name(), from.module, target)
    } else {
        let places = t.whereabouts(target, from);
        Some(format!("failed to access class {target} from class {from} ({places})"))
    };
    refusal.map_or(Ok(()), |message| Err(t.throw(errors::ILLEGAL_ACCESS, message)))
}

/// Throws `IllegalAccessError` unless code in `from` may use a member, which it has reached
/// through the class `named`. `describe` says which member, for the message.
pub(crate) fn check_member(
    t: &mut Thread,
    (from, named): (ClassRef, ClassRef),
    member: &impl Member<Class = ClassRef>,
    describe: impl FnOnce() -> String,
) -> Result<()> {
    let (owner, access) = (member.class(), member.access());
    // ANCHOR: member
    let (allowed, adjective) = if access.contains(Access::PUBLIC) {
        return Ok(());
    } else if access.contains(Access::PRIVATE) {
        (are_nestmates(t, from, owner)?, "private ")
    } else if access.contains(Access::PROTECTED) {
        // A subclass may use its own inherited members, but not those of its cousins.
        let related = from.is_subtype_of(named) || named.is_subtype_of(from);
        let inherits = !from.is_interface() && from.is_subtype_of(owner);
        let as_subclass = inherits && (related || access.contains(Access::STATIC));
        let array_clone = named.is_array() && member.name() == "clone";
        (as_subclass || array_clone || from.same_runtime_package(&owner), "protected ")
    } else {
        (from.same_runtime_package(&owner), "")
    };
    // ANCHOR_END: member
    if allowed {
        return Ok(());
    }
    let (what, places) = (describe(), t.whereabouts(from, owner));
    let is_abstract = if access.contains(Access::ABSTRACT) { "abstract " } else { "" };
    let mut message =
        format!("class {from} tried to access {is_abstract}{adjective}{what} ({places})");
    if access.contains(Access::PRIVATE) {
        let reasons = [&from, &owner].map(|class| class.extensions.get::<Homeless>());
        message.extend(reasons.into_iter().flatten().map(|Homeless(why)| format!(", ({why})")));
    }
    Err(t.throw(errors::ILLEGAL_ACCESS, message))
}

/// Whether two classes may use each other's private members.
pub fn are_nestmates(t: &mut Thread, a: ClassRef, b: ClassRef) -> Result<bool> {
    Ok(a == b || nest_host(t, a)? == nest_host(t, b)?)
}

/// The host of a class's nest. A class that names a host must also be named by it; if it is not,
/// or the host cannot be loaded, the class is its own host.
pub fn nest_host(t: &mut Thread, class: ClassRef) -> Result<ClassRef> {
    if let Some(&host) = class.nest_host.get() {
        return Ok(host);
    }
    let file = class.file().filter(|file| file.version.since(11));
    let claim = file.and_then(|file| file.attributes.nest_host(&file.pool).ok()?);
    let Some(index) = claim else { return Ok(*class.nest_host.get_or_init(|| class)) };
    let why = match resolve::class(t, class, index) {
        Err(thrown) if t.pending_is("java/lang/VirtualMachineError") => return Err(thrown),
        Err(_) => {
            let name = file.and_then(|file| file.pool.class_name(index).ok()).unwrap_or_default();
            let (name, error) = (name.replace('/', "."), t.summary_of(t.catch()));
            format!("Nest host resolution of {class} with host {name} failed: {error}")
        }
        Ok(host) if !host.same_runtime_package(&class) => {
            disowned(t, class, host, "types are in different packages")
        }
        Ok(host) if !lists(host, class) => {
            disowned(t, class, host, "current type is not listed as a nest member")
        }
        Ok(host) => return Ok(*class.nest_host.get_or_init(|| host)),
    };
    class.extensions.get_or_init(|| Homeless(why));
    Ok(*class.nest_host.get_or_init(|| class))
}

/// Why a class is not in the nest that it claims, for when it is refused a private member.
struct Homeless(String);

fn disowned(t: &mut Thread, class: ClassRef, host: ClassRef, why: &str) -> String {
    let [class, host] =
        [class, host].map(|it| format!("{it} (loader: {})", t.describe_loader(&it.loader)));
    format!("Type {class} is not a nest member of type {host}: {why}")
}

fn lists(host: ClassRef, member: ClassRef) -> bool {
    host.file().is_some_and(|file| {
        let members = file.attributes.nest_members(&file.pool).ok().flatten().unwrap_or_default();
        members.iter().any(|index| file.pool.class_name(index) == Ok(member.name()))
    })
}
