//! JNI's functions for exceptions. C cannot unwind, so an exception waits in the thread until C
//! code clears it or returns. That is how the rest of the VM treats them already.

use std::ffi::c_char;

use ch03_runtime::prelude::*;

use super::c_text;
use super::classes::class_in;
use super::invocation::{OK, status};
use super::objects::construct;

static PRINT: KnownMethod = KnownMethod::new("java/lang/Throwable", "printStackTrace", "()V");
static THREAD_NAME: KnownField<Handle> = KnownField::new("java/lang/Thread", "name");

exports! {
    fn Throw(t, exception: Handle) -> i32 {
        _ = t.throw_object(exception);
        Ok(OK)
    }

    fn ThrowNew(t, class: Handle, message: *const c_char) -> i32 {
        ExceptionClear(t)?;
        // SAFETY: by JNI's contract.
        let exception = new_exception(t, class, unsafe { c_text(message) }.as_deref());
        Ok(status(exception.map(|exception| _ = t.throw_object(exception))))
    }

    fn ExceptionCheck(t) -> bool {
        Ok(t.pending().is_some())
    }

    fn ExceptionOccurred(t) -> Handle {
        Ok(t.pending().into())
    }

    fn ExceptionClear(t) {
        t.catch();
        Ok(())
    }

    fn ExceptionDescribe(t) {
        let Some(exception) = t.catch().non_null() else { return Ok(()) };
        let name = t.java_thread().and_then(|it| t.optional_text(it.get(&THREAD_NAME)));
        eprint!("Exception in thread \"{}\" ", name.unwrap_or_default());
        _ = PRINT.call(t, args![exception]);
        ExceptionClear(t)
    }

    fn FatalError(t, message: *const c_char) {
        // SAFETY: by JNI's contract.
        let message = unsafe { c_text(message) }.unwrap_or_default();
        println!("FATAL ERROR in native method: {message}");
        t.frames().iter().for_each(|frame| println!("\tat {frame}"));
        std::process::abort()
    }
}

fn new_exception(t: &mut Thread, class: Handle, message: Option<&str>) -> Result<Handle> {
    let class = class_in(t, class)?;
    match t.new_optional_string(message)?.non_null() {
        Some(message) => construct(t, class, "(Ljava/lang/String;)V", args![message]),
        None => construct(t, class, "()V", &[]),
    }
}
