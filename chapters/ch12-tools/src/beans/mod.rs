//! The management beans of `java.lang.management`, which is how a program, or `jconsole`, watches
//! the VM that it is running on.
//!
//! The beans are the library's. Their native methods are in `libmanagement.so`, and nearly all of
//! those only pass the call on through a table that the VM supplies. That table's layout changes
//! from JDK to JDK and the methods' names do not, so we supply the methods instead.

mod collectors;
mod diagnostic;
mod notifications;
mod pools;
mod runtime;
mod threads;

use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

use ch03_runtime::prelude::*;
use ch05_natives::jni::serve;
use ch05_natives::{libjvm, plain_exports};
pub(crate) use notifications::after_pause;

// ANCHOR: table
/// The version of the table that the library last asked for.
static VERSION: AtomicI32 = AtomicI32::new(0);

extern "C" fn version() -> i32 {
    VERSION.load(Relaxed)
}

/// What is left are HotSpot's private beans, which no program can reach without `--add-exports`.
extern "C" fn unsupported() -> i32 {
    serve(|t| {
        Err(t.throw(errors::UNSUPPORTED_OPERATION, "Siphon does not have HotSpot's internal beans"))
    })
}

static TABLE: [extern "C" fn() -> i32; 64] = {
    let mut table = [unsupported as extern "C" fn() -> i32; _];
    table[2] = version;
    table
};

plain_exports! {
    /// The table, without which `libmanagement.so` will not load.
    fn JVM_GetManagement(wanted: i32) -> *const () {
        VERSION.store(wanted, Relaxed);
        TABLE.as_ptr().cast()
    }
}
// ANCHOR_END: table

pub(crate) fn install(vm: VmBuilder) -> VmBuilder {
    let parts = [
        runtime::install,
        pools::install,
        collectors::install,
        threads::install,
        diagnostic::install,
        notifications::install,
    ];
    parts.into_iter().fold(libjvm::provide(vm, PLAIN_EXPORTS), |vm, install| install(vm))
}

/// Makes an array of one of the library's classes.
fn array_of<T>(
    t: &mut Thread,
    class: &str,
    items: impl IntoIterator<Item = T>,
    make: impl FnMut(&mut Thread, T) -> Result<Handle>,
) -> Result<Handle> {
    let class = t.boot_class(class)?;
    t.array_of_objects(class, Vec::from_iter(items), make)
}

/// Calls the constructor of one of the library's classes that takes this many arguments.
fn construct(t: &mut Thread, class: &str, arguments: &[Value]) -> Result<Handle> {
    let class = t.boot_class(class)?;
    let fits =
        |it: &MethodRef| it.is_constructor() && it.argument_types().count() == arguments.len() + 1;
    let constructor =
        class.methods().find(fits).ok_or_else(|| t.throw(errors::NO_SUCH_METHOD, class))?;
    t.construct(constructor, arguments)
}
