//! Who is asking? `Class.forName` uses its caller's loader, and `Field.get` its caller's rights.
//! Such a method is *caller-sensitive*, and calling it through reflection must not change the
//! answer.

use std::ops::ControlFlow;

use ch03_runtime::class::Hints;
use ch03_runtime::prelude::*;

/// Whether a method only passes on somebody else's call.
pub fn is_reflection_frame(method: MethodRef) -> bool {
    let class = method.class;
    let is_accessor = |class: ClassRef| {
        class.loader.is_boot() && class.name() == "jdk/internal/reflect/MethodAccessorImpl"
    };
    method.name() == "invoke" && class.name() == "java/lang/reflect/Method"
        || method.hints().contains(Hints::LAMBDA_FORM)
        || method.is_native() && class.name() == "java/lang/invoke/MethodHandle"
        || class.ancestry().any(is_accessor)
}

// ANCHOR: caller_class
/// `Reflection.getCallerClass`. The top frame is a native method and the next is the method that
/// wants to know, so the caller is the first after those two that is not reflection's own.
pub fn caller_class(t: &Thread) -> Option<ClassRef> {
    let mut depth = 0;
    t.walk(|frame| {
        depth += 1;
        if depth <= 2 || is_reflection_frame(frame.method) {
            return ControlFlow::Continue(());
        }
        ControlFlow::Break(frame.method.class)
    })
}
// ANCHOR_END: caller_class
