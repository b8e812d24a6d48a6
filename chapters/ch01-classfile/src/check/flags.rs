//! Which access flags may go together (JVMS §4.1, §4.5, §4.6). Old compilers set some that made
//! no sense, so each rule applies only from the release that began to enforce it.

use crate::{Access as A, Version};

/// `flags` if the file is from `release` or later, and otherwise nothing.
fn since(version: Version, release: u16, flags: A) -> A {
    if version.since(release) { flags } else { A::empty() }
}

fn has_one_visibility_at_most(access: A) -> bool {
    (access & (A::PUBLIC | A::PROTECTED | A::PRIVATE)).bits().count_ones() <= 1
}

pub(super) fn legal_for_class(mut access: A, version: Version) -> bool {
    if access.contains(A::INTERFACE) {
        // Before Java 6, an interface did not have to say that it was abstract.
        access |= A::ABSTRACT - since(version, 6, A::ABSTRACT);
        let banned = A::FINAL | since(version, 5, A::SUPER | A::ENUM);
        access.contains(A::ABSTRACT) && !access.intersects(banned)
    } else {
        !access.contains(A::ABSTRACT | A::FINAL)
            && !access.intersects(since(version, 5, A::ANNOTATION))
    }
}

pub(super) fn legal_for_field(access: A, in_interface: bool, version: Version) -> bool {
    let is_constant = access.contains(A::PUBLIC | A::STATIC | A::FINAL)
        && !access.intersects(A::TRANSIENT | since(version, 5, A::ENUM));
    has_one_visibility_at_most(access)
        && !access.contains(A::FINAL | A::VOLATILE)
        && (is_constant || !in_interface)
}

pub(super) fn legal_for_interface_method(access: A, version: Version) -> bool {
    if version.since(8) {
        access.contains(A::PUBLIC) != access.contains(A::PRIVATE)
            && !access.intersects(A::PROTECTED | A::FINAL | A::NATIVE | A::SYNCHRONIZED)
            && legal_for_method(access, version)
    } else {
        let later = since(version, 5, A::PRIVATE | A::PROTECTED | A::SYNCHRONIZED | A::STRICT);
        access.contains(A::PUBLIC | A::ABSTRACT)
            && !access.intersects(A::STATIC | A::FINAL | A::NATIVE | later)
    }
}

pub(super) fn legal_for_constructor(access: A, version: Version) -> bool {
    let banned = A::STATIC | A::FINAL | A::SYNCHRONIZED | A::NATIVE | A::ABSTRACT;
    has_one_visibility_at_most(access) && !access.intersects(banned | since(version, 5, A::BRIDGE))
}

pub(super) fn legal_for_method(access: A, version: Version) -> bool {
    // Java 17 made all arithmetic strict, and the flag meaningless.
    let later = since(version, 5, A::SYNCHRONIZED | A::STRICT) - since(version, 17, A::STRICT);
    let needs_a_body = A::FINAL | A::NATIVE | A::PRIVATE | A::STATIC | later;
    has_one_visibility_at_most(access)
        && !(access.contains(A::ABSTRACT) && access.intersects(needs_a_body))
}
