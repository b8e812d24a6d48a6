//! The classes around a class: inner, enclosing, nestmates and permitted subclasses.
//!
//! Each of these relations is only an attribute, which anybody can write. So a class that claims
//! to be inside another is believed only if the other agrees.

use ch01_classfile::attribute::{EnclosingMethod, InnerClass};
use ch03_runtime::prelude::*;
use ch04_interpreter::{access, resolve};

use crate::reflect::{class_of_mirror, mirrors};

static OBJECT: KnownClass = KnownClass::new("java/lang/Object");

/// The rows of a class's `InnerClasses` attribute.
fn inner_rows(class: ClassRef) -> Vec<InnerClass> {
    let rows = class.file().and_then(|file| file.attributes.inner_classes(&file.pool).ok()?);
    rows.into_iter().flatten().collect()
}

/// Whether an entry in the pool of `class` has the name of `wanted`. This loads nothing.
fn names(class: ClassRef, index: u16, wanted: ClassRef) -> bool {
    class.file().is_some_and(|file| {
        file.pool.class_name(index) == Ok(wanted.name())
            || class == wanted && index == file.this_class
    })
}

/// The row in which a nested class describes itself.
fn own_row(class: ClassRef) -> Option<InnerClass> {
    inner_rows(class).into_iter().find(|row| names(class, row.inner_class, class))
}

fn enclosing_method(class: ClassRef) -> Option<EnclosingMethod> {
    class.file().and_then(|file| file.attributes.enclosing_method(&file.pool).ok()?)
}

/// The class of which `class` is a member. A local or anonymous class is a member of none.
fn declaring_class(t: &mut Thread, class: ClassRef) -> Result<Option<ClassRef>> {
    let Some(own) = own_row(class) else { return Ok(None) };
    let is_member = own.outer_class != 0;
    let index = enclosing_method(class).map(|it| it.class);
    let Some(index) = (if is_member { Some(own.outer_class) } else { index }) else {
        return Ok(None);
    };
    let outer = resolve::class(t, class, index)?;
    for row in inner_rows(outer) {
        let placed =
            if is_member { names(outer, row.outer_class, outer) } else { row.outer_class == 0 };
        if placed
            && names(outer, row.inner_class, class)
            && resolve::class(t, outer, row.inner_class)? == class
        {
            return Ok(is_member.then_some(outer));
        }
    }
    let message = format!("{outer} and {class} disagree on InnerClasses attribute");
    Err(t.throw(errors::INCOMPATIBLE_CLASS_CHANGE, message))
}

/// Resolves those of some entries that can be. Only a failure of the VM itself is passed on.
fn resolve_leniently(
    t: &mut Thread,
    class: ClassRef,
    indexes: impl IntoIterator<Item = u16>,
) -> Result<Vec<ClassRef>> {
    let mut found = Vec::new();
    for index in indexes {
        match resolve::class(t, class, index) {
            Ok(resolved) => found.extend(Some(resolved).filter(|it| !it.is_array())),
            Err(thrown) if t.pending_is("java/lang/VirtualMachineError") => return Err(thrown),
            Err(_) => _ = t.catch(),
        }
    }
    Ok(found)
}

exports! {
    /// `Class.getDeclaredClasses`.
    fn JVM_GetDeclaredClasses(t, mirror: Handle) -> Handle {
        let class = t.mirrored(mirror);
        let rows = inner_rows(class).into_iter().filter(|it| names(class, it.outer_class, class));
        let members = rows.map(|row| resolve::class(t, class, row.inner_class));
        let members: Vec<_> = members.collect::<Result<_>>()?;
        mirrors(t, &members)
    }

    /// `Class.getDeclaringClass`.
    fn JVM_GetDeclaringClass(t, mirror: Handle) -> Handle {
        declaring_class(t, t.mirrored(mirror))?.map_or(Ok(Handle::NULL), |outer| t.mirror(outer))
    }

    /// A nested class's name in the source, or null if it is anonymous.
    fn JVM_GetSimpleBinaryName(t, mirror: Handle) -> Handle {
        let class = t.mirrored(mirror);
        let name = own_row(class).and_then(|row| class.file()?.pool.utf8(row.name_index).ok());
        name.map_or(Ok(Handle::NULL), |name| t.literal(name))
    }

    /// For a local or anonymous class: the enclosing class, method name and method descriptor.
    fn JVM_GetEnclosingMethodInfo(t, mirror: Handle) -> Handle {
        let class = t.mirrored(mirror);
        let Some(enclosing) = enclosing_method(class) else { return Ok(Handle::NULL) };
        let outer = resolve::class(t, class, enclosing.class)?;
        let method = class.file().and_then(|file| file.pool.name_and_type(enclosing.method).ok());
        let (name, descriptor) = method.unzip();
        let parts =
            [t.mirror(outer)?, t.new_optional_string(name)?, t.new_optional_string(descriptor)?];
        let object = OBJECT.get(t)?;
        t.array_of_objects(object, parts, |_, part| Ok(part))
    }

    /// `Class.getNestHost`.
    fn JVM_GetNestHost(t, mirror: Handle) -> Handle {
        access::nest_host(t, t.mirrored(mirror)).and_then(|host| t.mirror(host))
    }

    /// `Class.getNestMembers`: the host, and those on its list that name it as theirs.
    fn JVM_GetNestMembers(t, mirror: Handle) -> Handle {
        let host = access::nest_host(t, t.mirrored(mirror))?;
        let listed = host.file().and_then(|file| file.attributes.nest_members(&file.pool).ok()?);
        let mut members = vec![host];
        for member in resolve_leniently(t, host, listed.unwrap_or_default())? {
            if access::nest_host(t, member)? == host {
                members.push(member);
            }
        }
        mirrors(t, &members)
    }

    /// Whether two classes may use each other's private members.
    fn JVM_AreNestMates(t, a: Handle, b: Handle) -> bool {
        let (a, b) = (class_of_mirror(t, a)?, class_of_mirror(t, b)?);
        access::are_nestmates(t, a, b)
    }

    /// `Class.getPermittedSubclasses`, which is null unless the class is sealed.
    fn JVM_GetPermittedSubclasses(t, mirror: Handle) -> Handle {
        let class = t.mirrored(mirror);
        let file = class.file().filter(|file| file.version.since(17));
        let listed = file.and_then(|file| file.attributes.permitted_subclasses(&file.pool).ok()?);
        let Some(listed) = listed else { return Ok(Handle::NULL) };
        resolve_leniently(t, class, listed).and_then(|permitted| mirrors(t, &permitted))
    }
}
