//! Chapter 2 wrote the rules of loading against a host that it could not see. This is the host.

use ch01_classfile::{Access, BasicType};
use ch02_classloader::dispatch::Slot;
use ch02_classloader::{
    ClassPath, Constraints, Dictionary, Host, LinkageError, LoadedClass, Member,
};

use super::Definition;
use crate::{ClassRef, FieldRef, Handle, KnownField, KnownMethod, LoaderRef, MethodRef};
use crate::{Ref, Result, Thread, Thrown, args, errors};

const CLASS_LOADER: &str = "java/lang/ClassLoader";
static LOAD_CLASS: KnownMethod =
    KnownMethod::new(CLASS_LOADER, "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;");
static PARENT: KnownField<Handle> = KnownField::new(CLASS_LOADER, "parent");
static PARALLEL_LOCKS: KnownField<Handle> = KnownField::new(CLASS_LOADER, "parallelLockMap");

/// With more methods than this, a class keeps an index of them.
const FEW_METHODS: usize = 96;

impl LoadedClass for ClassRef {
    type Loader = LoaderRef;
    type Method = MethodRef;
    type Field = FieldRef;

    #[inline]
    fn name(&self) -> &str {
        &self.name
    }

    #[inline]
    fn loader(&self) -> LoaderRef {
        self.loader
    }

    #[inline]
    fn access(&self) -> Access {
        self.access
    }

    #[inline]
    fn superclass(&self) -> Option<ClassRef> {
        self.superclass
    }

    fn interfaces(&self) -> impl Iterator<Item = ClassRef> {
        self.interfaces[..self.direct_interfaces.into()].iter().copied()
    }

    fn all_interfaces(&self) -> Vec<ClassRef> {
        self.interfaces.to_vec()
    }

    fn permits(&self, name: &str) -> Option<bool> {
        let file = self.file().filter(|file| file.version.since(17))?;
        let permitted = file.attributes.permitted_subclasses(&file.pool).ok()??;
        Some(permitted.iter().any(|index| file.pool.class_name(index) == Ok(name)))
    }

    fn methods(&self) -> impl Iterator<Item = MethodRef> {
        self.methods.pointers()
    }

    fn declared_method(&self, name: &str, descriptor: &str) -> Option<MethodRef> {
        if self.methods.len() <= FEW_METHODS {
            return self.methods().find(|it| it.name == name && it.descriptor == descriptor);
        }
        let build = || self.methods().map(|it| ((it.name, it.descriptor), it)).collect();
        let index: &rustc_hash::FxHashMap<(&str, &str), _> = self.method_index.get_or_init(build);
        index.get(&(name, descriptor)).copied()
    }

    fn declared_field(&self, name: &str, descriptor: &str) -> Option<FieldRef> {
        let mut fields = self.fields.pointers();
        fields.find(|it| it.name == name && it.descriptor == descriptor && !it.is_injected)
    }

    fn vtable(&self) -> impl Iterator<Item = Slot<MethodRef>> {
        self.tables.get().map_or(&[][..], |tables| &tables.slots).iter().copied()
    }
}

macro_rules! members {
    ($($type:ty),*) => {$(
        impl Member for $type {
            type Class = ClassRef;

            #[inline]
            fn class(&self) -> ClassRef {
                self.class
            }

            #[inline]
            fn name(&self) -> &str {
                self.name
            }

            #[inline]
            fn descriptor(&self) -> &str {
                self.descriptor
            }

            #[inline]
            fn access(&self) -> Access {
                self.access
            }
        }
    )*};
}

members!(FieldRef, MethodRef);

impl Thread {
    /// Has the bootstrap loader define a class, if it is on this path.
    fn define_from_path(&mut self, path: &ClassPath, name: &str) -> Result<Option<ClassRef>> {
        let found = path.find_class(name);
        let found = found.map_err(|error| self.throw(errors::NO_CLASS_DEF_FOUND, error))?;
        let Some(found) = found else { return Ok(None) };
        let (loader, source) = (self.vm.boot_loader, found.source.to_string_lossy());
        self.define_class(Definition::new(loader, Some(name), &found.bytes, &source)).map(Some)
    }
}

impl Host for Thread {
    type Class = ClassRef;
    type Loader = LoaderRef;
    type Error = Thrown;

    fn dictionary<'a>(&'a self, loader: &'a LoaderRef) -> &'a Dictionary<ClassRef> {
        &loader.dictionary
    }

    fn is_boot(&self, loader: &LoaderRef) -> bool {
        loader.is_boot()
    }

    fn find_boot_class(&mut self, name: &str) -> Result<Option<ClassRef>> {
        let (vm, package) = (self.vm, ch02_classloader::package_of(name));
        // The image also holds other loaders' modules, and modules that are not in the graph.
        let Some(module) = &self.module_for(vm.boot_loader, package).name else {
            return self.define_from_path(&vm.options.boot_path, name);
        };
        if let Some((_, patch)) = vm.options.patches.iter().find(|(it, _)| **it == **module)
            && let Some(class) = self.define_from_path(patch, name)?
        {
            return Ok(Some(class));
        }
        let Some(bytes) = vm.image.find_class_in(module, name) else { return Ok(None) };
        let source = format!("jrt:/{module}");
        let definition = Definition::new(vm.boot_loader, Some(name), bytes, &source);
        self.define_from(bytes, &Definition { trusted: true, ..definition }).map(Some)
    }

    fn call_load_class(&mut self, loader: &LoaderRef, name: &str) -> Result<Option<ClassRef>> {
        let object = loader.object();
        let ask = |t: &mut Thread| {
            let name = t.new_string(&name.replace('/', "."))?;
            let mirror = LOAD_CLASS.call(t, args![object, name])?;
            Ok(t.get(mirror.get()).and_then(|mirror| mirror.mirrored()))
        };
        // A loader that has not registered as parallel-capable expects the VM to hold its lock.
        let is_parallel = self.object(object).follow(&PARALLEL_LOCKS).is_some();
        self.scope(|t| if is_parallel { ask(t) } else { t.synchronized(object, ask) })
    }

    fn error(&mut self, error: LinkageError) -> Thrown {
        self.throw(error.class_name(), &error.message)
    }

    fn wrap_not_found(&mut self, name: &str, error: Thrown) -> Thrown {
        if !self.pending_is(errors::CLASS_NOT_FOUND) {
            return error;
        }
        self.throw_caused(errors::NO_CLASS_DEF_FOUND, Some(name), self.catch())
    }

    fn array_of(&mut self, component: &ClassRef) -> Result<ClassRef> {
        self.array_class(*component)
    }

    fn primitive(&mut self, ty: BasicType) -> ClassRef {
        self.vm.primitive(ty)
    }

    fn constraints(&self) -> &Constraints<ClassRef> {
        &self.vm.constraints
    }

    fn in_progress(&mut self) -> &mut Vec<(LoaderRef, Box<str>)> {
        &mut self.loading
    }

    fn describe_loader(&mut self, loader: &LoaderRef) -> String {
        loader.describe(self)
    }

    fn describe_parent(&mut self, loader: &LoaderRef) -> Option<String> {
        // Everybody knows the parents of the JDK's own loaders.
        let is_jdks = |it: &Ref| it.class().name().starts_with("jdk/internal/loader/ClassLoaders$");
        let parent = self.get(loader.object()).filter(|it| !is_jdks(it))?.get(&PARENT);
        Some(self.loader_of(parent).describe(self))
    }

    fn module_name(&mut self, loader: &LoaderRef, package: &str) -> Option<String> {
        self.module_for(*loader, package).name.as_deref().map(String::from)
    }

    fn module_refusal(&mut self, loader: &LoaderRef, name: &str, to: &ClassRef) -> Option<String> {
        let module = self.module_for(*loader, ch02_classloader::package_of(name));
        self.why_unreadable(name, module, *to)
    }

    fn skips_access_checks(&mut self, loader: &LoaderRef) -> bool {
        loader.is_a(self, "jdk/internal/reflect/DelegatingClassLoader")
    }
}
