//! `java.lang.Object`'s `wait`, `notify` and `clone`.

use std::time::Duration;

use ch03_runtime::prelude::*;

const OBJECT: &str = "java/lang/Object";
static CLONEABLE: KnownClass = KnownClass::new("java/lang/Cloneable");

pub(super) fn install(vm: VmBuilder) -> VmBuilder {
    vm.native(OBJECT, "wait(J)V", wait)
        .native(OBJECT, "wait0(J)V", wait)
        .native(OBJECT, "notify", |t: &mut Thread, this: Handle| t.notify(this, 1))
        .native(OBJECT, "notifyAll", |t: &mut Thread, this: Handle| t.notify(this, usize::MAX))
        .native(OBJECT, "clone", clone)
}

fn wait(t: &mut Thread, this: Handle, millis: i64) -> Result<()> {
    match u64::try_from(millis) {
        Ok(0) => t.wait(this, None),
        Ok(millis) => t.wait(this, Some(Duration::from_millis(millis))),
        Err(_) => Err(t.throw(errors::ILLEGAL_ARGUMENT, "timeout value is negative")),
    }
}

fn clone(t: &mut Thread, this: Handle) -> Result<Handle> {
    let class = t.class_of(this);
    // The collector keeps track of `Reference`s, and would not know of a copy.
    if !class.is_subtype_of(CLONEABLE.get(t)?) || class.reference_kind.is_some() {
        return Err(t.throw("java/lang/CloneNotSupportedException", class));
    }
    t.shallow_copy(this)
}
