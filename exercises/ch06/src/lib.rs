//! What chapter 6's exercises share: a VM whose linker has a part of yours in it.

#[path = "../../../chapters/ch06-invokedynamic/examples/lab/mod.rs"]
pub mod lab;
mod lambda;
#[path = "../../../chapters/ch01-classfile/examples/library/mod.rs"]
mod library;

use ch01_classfile::Constant;
use ch03_runtime::prelude::*;
use ch03_runtime::seam::{Linkage, Linker, Selector};
use ch06_invokedynamic::LibraryLinker;
pub use lambda::Lambda;
pub use library::java_base;

/// The chapter's linker, with some of its work given to other functions.
pub struct Patched {
    /// Links `invokedynamic` instructions.
    pub call_site: fn(&mut Thread, ClassRef, u16) -> Result<Linkage>,
    /// Takes the place of `linkToVirtual` and `linkToInterface`.
    pub dispatch: Option<Selector>,
}

impl Default for Patched {
    fn default() -> Patched {
        let call_site = |t: &mut Thread, caller, index| LibraryLinker.call_site(t, caller, index);
        Patched { call_site, dispatch: None }
    }
}

impl Linker for Patched {
    fn call_site(&self, t: &mut Thread, caller: ClassRef, index: u16) -> Result<Linkage> {
        (self.call_site)(t, caller, index)
    }

    fn polymorphic(
        &self,
        t: &mut Thread,
        from: ClassRef,
        method: MethodRef,
        ty: &str,
    ) -> Result<Linkage> {
        LibraryLinker.polymorphic(t, from, method, ty)
    }

    fn constant(&self, t: &mut Thread, class: ClassRef, index: u16) -> Result<Value> {
        LibraryLinker.constant(t, class, index)
    }

    fn selector(&self, method: MethodRef) -> Option<Selector> {
        let dispatches = matches!(method.name(), "linkToVirtual" | "linkToInterface");
        LibraryLinker
            .selector(method)
            .map(|usual| self.dispatch.filter(|_| dispatches).unwrap_or(usual))
    }
}

impl Patched {
    /// The chapter's VM, with this linker.
    pub fn vm(self) -> VmBuilder {
        ch06_invokedynamic::vm().linker(self)
    }
}

/// Compiles some Java, and returns what its `static String Main.run()` returns on `vm`.
pub fn run_java(vm: VmBuilder, source: &str) -> String {
    lab::boot(vm, Some(&jdk_samples::compile(source)), |t| {
        let class = lab::load(t, "Main")?;
        lab::call(t, class, "run").map(|text| t.text(text.get()))
    })
}

/// A call site that concatenates strings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Concat {
    /// The types of its arguments, as a method descriptor that returns a `String`.
    pub descriptor: String,
    /// Its text, with `\u{1}` for each argument and `\u{2}` for each constant.
    pub recipe: String,
    /// The constants.
    pub constants: Vec<String>,
}

impl Concat {
    /// The call site at `index`, if it is a concatenation.
    pub fn at(caller: ClassRef, index: u16) -> Option<Concat> {
        let (file, pool) = caller.file().map(|file| (file, &file.pool))?;
        let Constant::InvokeDynamic { bootstrap, name_and_type } = pool.get(index).ok()? else {
            return None;
        };
        let (name, descriptor) = pool.name_and_type(name_and_type).ok()?;
        let row = file.attributes.bootstrap_methods(pool).ok()??.get(bootstrap.into())?;
        let mut texts = row.arguments.iter().map(|it| pool.string(it).ok().map(String::from));
        let recipe = texts.next().filter(|_| name == "makeConcatWithConstants")??;
        Some(Concat {
            descriptor: descriptor.into(),
            recipe,
            constants: texts.collect::<Option<_>>()?,
        })
    }
}

/// Spells any text as a string constant for the assembler.
pub fn quote(text: &str) -> String {
    let escapes: String =
        ch01_classfile::text::to_utf16(text).map(|it| format!("\\u{it:04x}")).collect();
    format!("\"{escapes}\"")
}
