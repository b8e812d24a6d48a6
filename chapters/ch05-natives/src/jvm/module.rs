//! Hearing of the module graph. The library resolves it, and then tells the VM of each module,
//! each edge and each export, so that linking can enforce them (JVMS 5.3.6).

use std::sync::atomic::Ordering::SeqCst;

use ch03_runtime::class::{Exports, Module, Package};
use ch03_runtime::prelude::*;
use ch03_runtime::{Meta, ModuleRef};
use parking_lot::Mutex;
use rustc_hash::FxHashSet;

/// The class of the loaders that reflection makes for the classes that it generates.
pub(super) const REFLECTION_LOADER: &str = "jdk/internal/reflect/DelegatingClassLoader";

static NAME: KnownField<Handle> = KnownField::new("java/lang/Module", "name");
static LOADER: KnownField<Handle> = KnownField::new("java/lang/Module", "loader");

/// The names of one loader's modules. The lock is held while one is added.
#[derive(Default)]
struct Names(Mutex<FxHashSet<Box<str>>>);

/// A package's name, in internal form.
fn package_name(t: &mut Thread, string: Handle) -> Result<Box<str>> {
    let name = t.optional_text(string).map(|name| name.replace('.', "/").into());
    name.ok_or_else(|| t.throw(errors::NULL_POINTER, "package is null"))
}

/// The module behind an argument that HotSpot's messages call `role`.
fn module(t: &mut Thread, object: Handle, role: &str) -> Result<ModuleRef> {
    if object.is_null() {
        return Err(t.throw(errors::NULL_POINTER, format!("{role} is null")));
    }
    let module = t.module_of(object);
    module.ok_or_else(|| t.throw(errors::ILLEGAL_ARGUMENT, format!("{role} is invalid")))
}

/// Adds a module and its packages to a loader, or says what is in the way.
fn register(
    t: &Thread,
    loader: LoaderRef,
    (name, is_open): (&str, bool),
    packages: Vec<Box<str>>,
) -> Result<ModuleRef, String> {
    let mut names = loader.extensions.get_or_default::<Names>().0.lock();
    if names.contains(name) {
        return Err(format!("Module {name} is already defined"));
    }
    let taken = |package: &str, place: &str| {
        let package = package.replace('/', ".");
        format!(
            "Package {package} for module {name} is already in {place} defined to the class loader"
        )
    };
    let unnamed = loader.classes().into_iter().filter(|class| class.module.name.is_none());
    if let Some(class) =
        { unnamed }.find(|class| packages.iter().any(|it| **it == *class.package()))
    {
        return Err(taken(class.package(), "the unnamed module"));
    }
    let mut table = loader.packages.write();
    if let Some((package, entry)) = packages.iter().find_map(|it| table.get_key_value(it)) {
        let other = entry.module.name.as_deref().unwrap_or_default();
        return Err(taken(package, &format!("another module, {other},")));
    }
    let is_base = name == "java.base";
    let module = if is_base { t.vm.modules.java_base } else { Module::create(loader, Some(name)) };
    table.extend(packages.into_iter().map(|package| {
        let exports = Mutex::new(Exports { to_all: is_open, ..Exports::default() });
        (package, loader.arena.alloc(Package { module, exports }))
    }));
    names.insert(name.into());
    Ok(module)
}

/// Refuses a module that would let a program's own loader pass its classes off as the JDK's.
fn check_privilege(
    t: &mut Thread,
    loader: LoaderRef,
    name: &str,
    packages: &[Box<str>],
) -> Result<()> {
    let reserved = packages.iter().find(|package| package.split('/').next() == Some("java"));
    let message = match reserved {
        _ if name == "java.base" && !loader.is_boot() => {
            "Class loader must be the boot class loader".into()
        }
        _ if loader.is_a(t, REFLECTION_LOADER) => {
            "Class loader is an invalid delegating class loader".into()
        }
        Some(package) if !loader.is_privileged(t) => format!(
            "Class loader (instance of): {} tried to define prohibited package name: {}",
            t.class_of(loader.object()),
            package.replace('/', ".")
        ),
        _ => return Ok(()),
    };
    Err(t.throw(errors::ILLEGAL_ARGUMENT, message))
}

/// Changes the exports of a package. An unnamed module exports everything already.
fn export(
    t: &mut Thread,
    from: Handle,
    name: Handle,
    change: impl FnOnce(&mut Exports),
) -> Result<()> {
    let (name, from) = (package_name(t, name)?, module(t, from, "from_module")?);
    let Some(ours) = &from.name else { return Ok(()) };
    let package: Option<Meta<Package>> = from.loader.packages.read().get(&name).copied();
    let message = match package {
        Some(package) if package.module == from => {
            change(&mut package.exports.lock());
            return Ok(());
        }
        Some(package) => {
            format!("Package: {name} found in {}, not in from_module: {ours}", package.module)
        }
        None => format!("Package {name} not found in from_module {ours}"),
    };
    Err(t.throw(errors::ILLEGAL_ARGUMENT, message))
}

exports! {
    /// Defines a named module. An open one exports all its packages.
    fn JVM_DefineModule(
        t, object: Handle, is_open: bool, version: Handle, _location: Handle, packages: Handle,
    ) {
        if object.is_null() {
            return Err(t.throw(errors::NULL_POINTER, "Null module object"));
        }
        let Some(name) = t.optional_text(NAME.get(t, object)) else {
            return Err(t.throw(errors::ILLEGAL_ARGUMENT, "Module name cannot be null"));
        };
        let loader = t.loader_of(LOADER.get(t, object));
        let packages = packages.non_null().map_or(Vec::new(), |array| t.objects(array));
        let packages = packages.into_iter().map(|package| package_name(t, package));
        let packages: Vec<_> = packages.collect::<Result<_>>()?;
        check_privilege(t, loader, &name, &packages)?;
        let module = register(t, loader, (&name, is_open), packages)
            .map_err(|message| t.throw(errors::ILLEGAL_STATE, message))?;
        *module.version.lock() = t.optional_text(version).map(Box::from);
        module.bind(t, object);
        Ok(())
    }

    /// Names the `Module` of the classes on the boot class path.
    fn JVM_SetBootLoaderUnnamedModule(t, object: Handle) {
        let module = module(t, object, "module")?;
        if module != t.vm.boot_loader.unnamed_module() {
            let message = "module is not the boot loader's unnamed module";
            return Err(t.throw(errors::ILLEGAL_ARGUMENT, message));
        }
        module.bind(t, object);
        Ok(())
    }

    /// Lets one module read another or, if that is null, every unnamed one.
    fn JVM_AddReadsModule(t, from: Handle, to: Handle) {
        let from = module(t, from, "from_module")?;
        match to.non_null().map(|to| module(t, to, "to_module")).transpose()? {
            Some(to) => _ = from.reads.lock().insert(to),
            None => from.reads_unnamed.store(true, SeqCst),
        }
        Ok(())
    }

    /// `exports package to module`.
    fn JVM_AddModuleExports(t, from: Handle, package: Handle, to: Handle) {
        let to = module(t, to, "to_module")?;
        export(t, from, package, |exports| {
            if !exports.to.contains(&to) {
                exports.to.push(to);
            }
        })
    }

    /// `exports package`.
    fn JVM_AddModuleExportsToAll(t, from: Handle, package: Handle) {
        export(t, from, package, |exports| exports.to_all = true)
    }

    /// `--add-exports module/package=ALL-UNNAMED`.
    fn JVM_AddModuleExportsToAllUnnamed(t, from: Handle, package: Handle) {
        export(t, from, package, |exports| exports.to_unnamed = true)
    }
}
