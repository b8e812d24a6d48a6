//! Calls to *signature polymorphic* methods (JVMS 2.9.3), such as `MethodHandle.invokeExact` and
//! `VarHandle.compareAndSet`. Such a method has no body. Each call to it has a descriptor of its
//! own, and the library supplies an *adapter* to suit.

use ch01_classfile::HandleKind;
use ch03_runtime::native::NativeFn;
use ch03_runtime::prelude::*;
use ch03_runtime::seam::Linkage;

use crate::constant::method_type;
use crate::{NATIVES, member_name, select};

static OBJECT: KnownClass = KnownClass::new("java/lang/Object");
static LINK_METHOD: KnownMethod = KnownMethod::new(NATIVES, "linkMethod", "");

/// Links one call.
// ANCHOR: link
pub(crate) fn link(
    t: &mut Thread,
    caller: ClassRef,
    method: MethodRef,
    descriptor: &str,
) -> Result<Linkage> {
    if let Some(form) = select::form_of(t, method, descriptor) {
        return Ok(Linkage { method: form, appendix: None });
    }
    let (ty, name) = (method_type(t, caller, descriptor)?, t.literal(method.name())?);
    let (mirror, class) = (t.mirror(caller)?, t.mirror(method.class)?);
    let kind = HandleKind::InvokeVirtual as i32;
    ask_for_linkage(t, caller, |t, appendix| {
        LINK_METHOD.call(t, args![mirror, kind, class, name, ty, appendix])
    })
}
// ANCHOR_END: link

/// Runs one of the library's two linking methods. Each has two results, so it returns the adapter
/// and leaves the appendix in an array that we lend it.
// ANCHOR: ask_for_linkage
pub(crate) fn ask_for_linkage(
    t: &mut Thread,
    caller: ClassRef,
    ask: impl FnOnce(&mut Thread, Handle) -> Result<Value>,
) -> Result<Linkage> {
    let object = OBJECT.get(t)?;
    let appendix = t.new_array(object, 1)?;
    let adapter = ask(t, appendix)?.get();
    let method = member_name::method_of(t.object(adapter)).expect("the adapter is resolved");
    t.initialize(method.class)?;
    Ok(Linkage { method, appendix: t.root(caller, t.object(appendix).element(0)) })
}
// ANCHOR_END: ask_for_linkage

const ACCESS_MODES: &str = "get set getVolatile setVolatile getAcquire setRelease getOpaque \
    setOpaque compareAndSet compareAndExchange compareAndExchangeAcquire compareAndExchangeRelease \
    weakCompareAndSet weakCompareAndSetPlain weakCompareAndSetAcquire weakCompareAndSetRelease \
    getAndSet getAndSetAcquire getAndSetRelease getAndAdd getAndAddAcquire getAndAddRelease \
    getAndBitwiseOr getAndBitwiseOrAcquire getAndBitwiseOrRelease getAndBitwiseAnd \
    getAndBitwiseAndAcquire getAndBitwiseAndRelease getAndBitwiseXor getAndBitwiseXorAcquire \
    getAndBitwiseXorRelease";

/// Gives these methods the body that reflection and JNI find, having no call site to link.
pub(crate) fn forbid_reflection(vm: VmBuilder) -> VmBuilder {
    let refuse: NativeFn = &|t, method, _| {
        let class = method.class.name().trim_start_matches("java/lang/invoke/");
        let message = format!("{class}.{} cannot be invoked reflectively", method.name());
        Err(t.throw(errors::UNSUPPORTED_OPERATION, message))
    };
    let invokers = ["invoke", "invokeExact"].map(|name| (select::METHOD_HANDLE, name));
    let accessors = ACCESS_MODES.split(' ').map(|name| ("java/lang/invoke/VarHandle", name));
    accessors.chain(invokers).fold(vm, |vm, (class, name)| vm.native(class, name, refuse))
}
