//! `ResolvedMethodName`: the object by which the library holds on to one of the VM's methods.
//!
//! Java sees an object with next to no fields. `StackWalker` keeps one for each frame, and in
//! chapter 6 every method handle ends in one.

use ch03_runtime::prelude::*;

const NAME: &str = "java/lang/invoke/ResolvedMethodName";
static CLASS: KnownClass = KnownClass::new(NAME);
static TARGET: KnownField<Option<MethodRef>> = KnownField::new(NAME, "vmtarget");
/// The mirror of the method's class, which keeps the method's loader alive.
static HOLDER: KnownField<Handle> = KnownField::new(NAME, "vmholder");

pub(crate) fn install(vm: VmBuilder) -> VmBuilder {
    vm.inject(&TARGET).inject(&HOLDER)
}

/// Makes a `ResolvedMethodName` that stands for `method`.
pub fn resolved_method_name(t: &mut Thread, method: MethodRef) -> Result<Handle> {
    let (class, holder) = (CLASS.initialized(t)?, t.mirror(method.class)?);
    let name = t.new_object(class)?;
    TARGET.set(t, name, Some(method));
    HOLDER.set(t, name, holder);
    Ok(name)
}

/// The method that a `ResolvedMethodName` stands for.
#[inline]
pub fn method_of(name: Ref<'_>) -> Option<MethodRef> {
    name.get(&TARGET)
}
