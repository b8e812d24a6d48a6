//! Step 2: resolve some methods as `findVirtual` would, and see how each will be called.

mod lab;

use ch01_classfile::HandleKind::{InvokeInterface, InvokeVirtual};
use ch06_invokedynamic::member::{Request, resolve};

/// Prints what each request turns out to mean.
pub fn main() {
    lab::boot(ch06_invokedynamic::vm(), None, |t| {
        // ANCHOR: requests
        for (kind, class, name, descriptor) in [
            (InvokeVirtual, "java/util/ArrayList", "size", "()I"),
            (InvokeInterface, "java/util/List", "size", "()I"),
            (InvokeVirtual, "java/lang/String", "length", "()I"),
            (InvokeInterface, "java/lang/Runnable", "hashCode", "()I"),
            (InvokeVirtual, "java/util/ArrayList", "stream", "()Ljava/util/stream/Stream;"),
        ] {
            let class = t.boot_class(class)?;
            let target = resolve(t, &Request { caller: None, kind, class, name, descriptor })?;
            println!("{}", lab::short(format!("{class}.{name}: {target:?}")));
        }
        // ANCHOR_END: requests
        Ok(())
    });
}
