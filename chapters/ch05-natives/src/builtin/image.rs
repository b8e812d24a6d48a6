//! The library reads the run-time image too, for the classes of the JDK's other loaders. It asks
//! whether the VM has mapped the file already, and if we said no it would map it a second time.

use std::path::Path;

use ch03_runtime::prelude::*;

use crate::jni::NewDirectByteBuffer;

pub(super) fn install(vm: VmBuilder) -> VmBuilder {
    vm.native("jdk/internal/jimage/NativeImageBuffer", "getNativeMap", native_map)
}

fn native_map(t: &mut Thread, path: Handle) -> Result<Handle> {
    if t.optional_text(path).is_none_or(|path| Path::new(&path) != t.vm.jdk.image_path()) {
        return Ok(Handle::NULL);
    }
    let bytes = t.vm.image.bytes();
    NewDirectByteBuffer(t, bytes.as_ptr().cast_mut().cast(), bytes.len() as i64)
}
