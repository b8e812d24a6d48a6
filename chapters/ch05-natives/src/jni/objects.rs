//! JNI's functions for objects: references to them, their fields and their monitors.
//!
//! A `jobject` is a [`Handle`], so the three kinds of reference are chapter 3's kinds of handle.

use std::ffi::c_void;

use ch03_runtime::{HandleKind, prelude::*};
use parking_lot::Mutex;

use super::abi::Word;
use super::classes::class_in;
use super::enter::{serve_value, with_current};
use super::invocation::{ERROR, OK, status};
use crate::libjvm::IntoC;

/// HotSpot refuses to promise more local references than this.
const MAX_LOCAL_CAPACITY: i32 = 1 << 16;

const VIRTUAL_THREAD: &str = "java/lang/BaseVirtualThread";
static DIRECT_BUFFER: KnownClass = KnownClass::new("sun/nio/ch/DirectBuffer");
static DIRECT_BYTE_BUFFER: KnownClass = KnownClass::new("java/nio/DirectByteBuffer");
static ADDRESS: KnownField<i64> = KnownField::new("java/nio/Buffer", "address");
static CAPACITY: KnownField<i32> = KnownField::new("java/nio/Buffer", "capacity");

/// For each local frame that a thread has pushed, the number of handles that came before it.
#[derive(Default)]
struct LocalFrames(Mutex<Vec<usize>>);

/// A global handle for each time that a thread has entered a monitor from C and not left.
#[derive(Default)]
struct Entered(Mutex<Vec<Handle>>);

/// A handle that goes to C as it is, not as a local one.
#[repr(transparent)]
struct Lasting(Handle);

impl IntoC for Lasting {
    const NOTHING: Lasting = Lasting(Handle::NULL);
}

exports! {
    // ANCHOR: references
    fn NewLocalRef(_, object: Handle) -> Handle {
        Ok(object)
    }

    fn NewGlobalRef(t, object: Handle) -> Lasting {
        Ok(Lasting(t.duplicate(object, HandleKind::Global)))
    }

    fn NewWeakGlobalRef(t, object: Handle) -> Lasting {
        Ok(Lasting(t.duplicate(object, HandleKind::Weak)))
    }

    fn IsSameObject(t, a: Handle, b: Handle) -> bool {
        Ok(t.same(a, b))
    }
    // ANCHOR_END: references

    fn DeleteLocalRef(t, object: Handle) {
        delete(t, object, HandleKind::Local)
    }

    fn DeleteGlobalRef(t, object: Handle) {
        delete(t, object, HandleKind::Global)
    }

    fn DeleteWeakGlobalRef(t, object: Handle) {
        delete(t, object, HandleKind::Weak)
    }

    fn GetObjectRefType(_, object: Handle) -> i32 {
        Ok(match object.non_null().map(Handle::kind) {
            None => 0,
            Some(HandleKind::Local | HandleKind::Metadata) => 1,
            Some(HandleKind::Global) => 2,
            Some(HandleKind::Weak) => 3,
        })
    }

    /// The list of handles grows by itself, so there is nothing to set aside.
    fn EnsureLocalCapacity(_, capacity: i32) -> i32 {
        Ok(if (0..=MAX_LOCAL_CAPACITY).contains(&capacity) { OK } else { ERROR })
    }

    fn PushLocalFrame(t, capacity: i32) -> i32 {
        let status = EnsureLocalCapacity(t, capacity)?;
        if status == OK {
            t.extensions.get_or_default::<LocalFrames>().0.lock().push(t.local_count());
        }
        Ok(status)
    }

    pub(super) fn AllocObject(t, class: Handle) -> Handle {
        let class = class_in(t, class)?;
        if !class.is_instantiable() {
            return Err(t.throw(errors::INSTANTIATION_EXCEPTION, class));
        }
        t.initialize(class)?;
        t.new_object(class)
    }

    fn GetObjectClass(t, object: Handle) -> Handle {
        let object = t.non_null(object)?;
        t.mirror(t.class_of(object))
    }

    /// Unlike `instanceof`, this asks whether a cast would succeed, so null passes.
    fn IsInstanceOf(t, object: Handle, class: Handle) -> bool {
        let class = class_in(t, class)?;
        Ok(t.get(object).is_none() || t.is_instance(object, class))
    }

    fn IsVirtualThread(t, object: Handle) -> bool {
        let class = t.vm.boot_loader.dictionary.get(VIRTUAL_THREAD);
        Ok(class.is_some_and(|class| t.is_instance(object, class)))
    }

    // ANCHOR: set_field
    fn Set_Field(t, object: Handle, field: FieldRef, value: Word) {
        let object = t.non_null(object)?;
        t.object(object).set_field(field, value.read(t, field.ty));
        Ok(())
    }
    // ANCHOR_END: set_field

    fn SetStatic_Field(t, _class: Handle, field: FieldRef, value: Word) {
        let mirror = t.mirror(field.class)?;
        Set_Field(t, mirror, field, value)
    }

    fn MonitorEnter(t, object: Handle) -> i32 {
        Ok(status(t.non_null(object).map(|object| {
            t.vm.locks.enter(t, object);
            t.extensions.get_or_default::<Entered>().0.lock().push(t.global(object));
        })))
    }

    fn MonitorExit(t, object: Handle) -> i32 {
        Ok(status(t.non_null(object).and_then(|object| exit_monitor(t, object))))
    }

    pub(crate) fn NewDirectByteBuffer(t, address: *mut c_void, capacity: i64) -> Handle {
        let class = DIRECT_BYTE_BUFFER.get(t)?;
        // JDK 17's constructor takes the capacity as an `int`.
        let (descriptor, capacity) = match class.declared_method("<init>", "(JJ)V") {
            Some(_) => ("(JJ)V", Value::Long(capacity)),
            None => ("(JI)V", Value::Int(capacity as i32)),
        };
        construct(t, class, descriptor, args![address as i64, capacity])
    }

    fn GetDirectBufferAddress(t, buffer: Handle) -> *mut c_void {
        Ok(if is_direct(t, buffer)? { ADDRESS.get(t, buffer) } else { 0 } as *mut c_void)
    }

    fn GetDirectBufferCapacity(t, buffer: Handle) -> i64 {
        Ok(if is_direct(t, buffer)? { CAPACITY.get(t, buffer).into() } else { -1 })
    }
}

plain_exports! {
    fn PopLocalFrame(_env: *const (), result: Handle) -> Handle {
        with_current(|t| {
            let start = t.extensions.get_or_default::<LocalFrames>().0.lock().pop();
            start.map_or(result, |start| result.survive(t, start))
        })
    }

    fn Get_Field(_env: *const (), object: Handle, field: FieldRef) -> Word {
        serve_value(|t| t.non_null(object).map(|object| t.object(object).field(field)))
    }

    fn GetStatic_Field(_env: *const (), _class: Handle, field: FieldRef) -> Word {
        serve_value(|t| t.mirror(field.class).map(|mirror| t.object(mirror).field(field)))
    }
}

/// A handle of another kind is left alone: a mistake in C should not free somebody else's.
fn delete(t: &Thread, object: Handle, kind: HandleKind) -> Result<()> {
    if object.kind() == kind {
        t.delete(object);
    }
    Ok(())
}

/// Makes an object with the constructor that has this descriptor.
pub(super) fn construct(
    t: &mut Thread,
    class: ClassRef,
    descriptor: &str,
    arguments: &[Value],
) -> Result<Handle> {
    match class.declared_method("<init>", descriptor) {
        Some(constructor) => t.construct(constructor, arguments),
        None => Err(t.throw(errors::NO_SUCH_METHOD, format!("{class}.<init>{descriptor}"))),
    }
}

fn is_direct(t: &mut Thread, buffer: Handle) -> Result<bool> {
    DIRECT_BUFFER.get(t).map(|class| t.is_instance(buffer, class))
}

fn exit_monitor(t: &mut Thread, object: Handle) -> Result<()> {
    t.check_owner(object)?;
    t.vm.locks.exit(t.object(object));
    let mut entered = t.extensions.get_or_default::<Entered>().0.lock();
    if let Some(index) = entered.iter().rposition(|&other| t.same(other, object)) {
        t.delete(entered.remove(index));
    }
    Ok(())
}

/// Leaves every monitor that this thread entered from C, as it must when it detaches.
pub(super) fn exit_all_monitors(t: &Thread) {
    for object in std::mem::take(&mut *t.extensions.get_or_default::<Entered>().0.lock()) {
        t.vm.locks.exit(t.object(object));
        t.delete(object);
    }
}
