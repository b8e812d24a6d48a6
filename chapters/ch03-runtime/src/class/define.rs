//! From bytes to a [`Class`] (JVMS 5.3.5).

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ch01_classfile::{Access, BasicType, ClassFile, FormatError, Version};
use ch02_classloader::layout::Layout;
use ch02_classloader::{package_of, record, resolve_supertypes};

use super::mirror::{JAVA_LANG_CLASS, MIRRORED, STATICS_OFFSET};
use super::{CLASS_DATA, DISPLAY_SIZE, PROTECTION_DOMAIN, ReferenceKind, Resolved};
use super::{Class, Field, Method, ModuleRef, RuntimePool, Shape};
use crate::event::ClassLoaded;
use crate::heap::Cause;
use crate::metaspace::{self, Arena};
use crate::{ClassRef, Extensions, Handle, KnownMethod, LoaderRef, Meta, Result, Thread, Thrown};
use crate::{args, errors, flag};

static ADD_CLASS: KnownMethod =
    KnownMethod::new("java/lang/ClassLoader", "addClass", "(Ljava/lang/Class;)V");

/// A request to define a class.
pub struct Definition<'a> {
    /// The defining loader.
    pub loader: LoaderRef,
    /// The name that the class should have, in internal form, if the loader knows.
    pub name: Option<&'a str>,
    /// The class file.
    pub bytes: &'a [u8],
    /// Where it came from, for the log.
    pub source: &'a str,
    /// Its `ProtectionDomain`, or null.
    pub protection_domain: Handle,
    /// What `MethodHandles.classData` will give it, or null.
    pub class_data: Handle,
    /// Whether the library vouches for these bytes, having generated them itself.
    pub trusted: bool,
    /// Present if no name is to lead to the class.
    pub hidden: Option<Hidden>,
}

/// What is special about a hidden class.
pub struct Hidden {
    /// The host of the nest that it joins. With none, it is a nest of its own.
    pub nest_host: Option<ClassRef>,
}

impl<'a> Definition<'a> {
    /// An ordinary class.
    pub fn new(loader: LoaderRef, name: Option<&'a str>, bytes: &'a [u8], source: &'a str) -> Self {
        let (protection_domain, class_data) = (Handle::NULL, Handle::NULL);
        let (trusted, hidden) = (false, None);
        Definition { loader, name, bytes, source, protection_domain, class_data, trusted, hidden }
    }
}

/// A field that the VM adds to a class of the library.
pub(crate) struct Injection {
    pub(crate) class: &'static str,
    pub(crate) name: &'static str,
    pub(crate) ty: BasicType,
}

/// Copies bytes into an arena. The result must be kept only in that arena's own structures.
pub(super) fn keep(arena: &Arena, bytes: &[u8]) -> &'static [u8] {
    let copy = arena.alloc_slice(bytes.iter().copied());
    // SAFETY: the copy lasts as long as the arena, and so as long as all that refers to it.
    unsafe { std::slice::from_raw_parts(copy.as_ptr(), copy.len()) }
}

impl Thread {
    /// Defines a class. Its supertypes are loaded, but it is neither linked nor initialised.
    pub fn define_class(&mut self, mut definition: Definition<'_>) -> Result<ClassRef> {
        // The JDK's tools come to us through a Java loader, which has copied them from the image.
        let in_image = definition.name.and_then(|name| self.vm.image.find_class(name));
        let bytes = match in_image.filter(|(_, bytes)| *bytes == definition.bytes) {
            Some((_, bytes)) => {
                definition.trusted = true;
                bytes
            }
            None => {
                self.check_metaspace(definition.bytes.len())?;
                keep(&definition.loader.arena, definition.bytes)
            }
        };
        self.define_from(bytes, &definition)
    }

    /// Makes sure of room for a class, by having classes unloaded if Metaspace has doubled.
    fn check_metaspace(&mut self, wanted: usize) -> Result<()> {
        let limit = flag::MAX_METASPACE_SIZE.get();
        let is_full = || metaspace::used() + wanted > limit || metaspace::is_nearly_spent();
        let (vm, used) = (self.vm, metaspace::used());
        let mark = vm.metaspace_mark.fetch_min(used, Relaxed).min(used);
        let has_grown = used > flag::METASPACE_SIZE.get().max(2 * mark);
        if is_full() || has_grown && vm.loaders.lock().iter().any(|loader| loader.is_mortal) {
            vm.metaspace_mark.store(used, Relaxed);
            let cause = if is_full() { Cause::MetaspaceFull } else { Cause::MetaspaceGrew };
            vm.collector.collect(self, cause);
        }
        if is_full() {
            return Err(self.throw_out_of_memory("Metaspace"));
        }
        Ok(())
    }

    pub(super) fn define_from(
        &mut self,
        bytes: &'static [u8],
        it: &Definition,
    ) -> Result<ClassRef> {
        self.check_native_stack()?;
        let file = self.parse(bytes, it)?;
        let name = self.name_for(&file, it)?;
        let supertypes = resolve_supertypes(self, &it.loader, &file)?;
        let module = self.module_for(it.loader, package_of(&name));
        let applies = |field: &&Injection| it.loader.is_boot() && field.class == name;
        let replaced = self.vm.replaced.iter().filter(|of| it.loader.is_boot() && of.0 == name);
        let class = Class::create(Outline {
            superclass: supertypes.superclass,
            interfaces: supertypes.interfaces,
            injections: self.vm.injections.iter().filter(applies).collect(),
            replaced: replaced.map(|&(_, method)| method).collect(),
            is_hidden: it.hidden.is_some(),
            is_trusted: it.trusted,
            access: file.access,
            file: Some(it.loader.arena.alloc(file)),
            ..Outline::new(name.clone(), module, Access::empty())
        });
        if !(it.protection_domain.is_null() && it.class_data.is_null()) {
            let mirror = self.mirror(class)?;
            PROTECTION_DOMAIN.set(self, mirror, it.protection_domain);
            CLASS_DATA.set(self, mirror, it.class_data);
        }
        if let Some(hidden) = &it.hidden {
            class.nest_host.get_or_init(|| hidden.nest_host.unwrap_or(class));
        } else if let winner = record(self, &it.loader, class)?
            && winner != class
        {
            return Ok(winner);
        }
        it.loader.defined.lock().push(class);
        self.vm.emit(|| ClassLoaded {
            class,
            source: it.source.into(),
            loaders: it.loader.lineage(self),
        });
        if !it.loader.is_boot() && it.hidden.is_none() {
            // The loader's own list keeps the class alive for as long as the loader is.
            let mirror = self.mirror(class)?;
            ADD_CLASS.call(self, args![it.loader.object(), mirror])?;
        }
        Ok(class)
    }

    fn parse(&mut self, bytes: &'static [u8], it: &Definition) -> Result<ClassFile<'static>> {
        let newest = self.vm.jdk.feature() as u16 + 44;
        let parse = || -> Result<_, FormatError> {
            Version::of(bytes)?.check(newest, self.vm.options.enable_preview || it.trusted)?;
            let file = ClassFile::parse(bytes)?;
            if it.trusted { Ok(file) } else { file.check().map(|()| file) }
        };
        parse().map_err(|error| -> Thrown {
            self.throw(error.kind().java_class(), error.describe(it.name.unwrap_or("<Unknown>")))
        })
    }

    /// The name that the class will have, if it may have it.
    fn name_for(&mut self, file: &ClassFile, it: &Definition) -> Result<String> {
        static HIDDEN_CLASSES: AtomicU64 = AtomicU64::new(0);
        let own = file.name().unwrap_or_default();
        let name = it.name.unwrap_or(own);
        if it.hidden.is_some() {
            return Ok(format!("{name}+{:#018x}", HIDDEN_CLASSES.fetch_add(1, Relaxed) + 1));
        }
        if name != own {
            let message = format!("{name} (wrong name: {own})");
            return Err(self.throw(errors::NO_CLASS_DEF_FOUND, message));
        }
        if name.starts_with("java/") && !it.loader.is_privileged(self) {
            let message = format!("Prohibited package name: {}", package_of(name));
            return Err(self.throw(errors::SECURITY, message.replace('/', ".")));
        }
        Ok(name.into())
    }
}

/// What there is to say about a class before it is built.
pub(super) struct Outline<'a> {
    pub(super) name: String,
    pub(super) module: ModuleRef,
    pub(super) access: Access,
    pub(super) shape: Shape,
    pub(super) component: Option<ClassRef>,
    pub(super) superclass: Option<ClassRef>,
    pub(super) interfaces: Vec<ClassRef>,
    pub(super) file: Option<Meta<ClassFile<'static>>>,
    pub(super) injections: Vec<&'a Injection>,
    /// The names of the methods that are native here, whatever the class file says.
    pub(super) replaced: Vec<&'a str>,
    pub(super) is_hidden: bool,
    pub(super) is_trusted: bool,
}

impl Outline<'_> {
    pub(super) fn new(name: String, module: ModuleRef, access: Access) -> Self {
        Outline {
            name,
            module,
            access,
            shape: Shape::Instance,
            component: None,
            superclass: None,
            interfaces: Vec::new(),
            file: None,
            injections: Vec::new(),
            replaced: Vec::new(),
            is_hidden: false,
            is_trusted: true,
        }
    }

    /// The class file, borrowed for as long as the class will live.
    fn file(&self) -> Option<&'static ClassFile<'static>> {
        // SAFETY: the file is in the class's own arena, and the borrow is kept only in there.
        self.file.map(|file| unsafe { &*file.as_ptr() })
    }

    fn signature(&self, member: &ch01_classfile::Member) -> (&'static str, &'static str) {
        let text = |index| self.file().and_then(|file| file.pool.utf8(index).ok());
        let texts = text(member.name_index).zip(text(member.descriptor_index));
        texts.expect("the class file was checked")
    }

    fn fields(&self, class: ClassRef) -> Vec<Field> {
        let field = |index: usize, access, (name, descriptor): (_, &'static str), is_injected| {
            let ty = BasicType::from_letter(descriptor.as_bytes()[0]).unwrap_or(BasicType::Int);
            Field {
                class,
                access,
                index: index as u16,
                offset: 0,
                ty,
                is_injected,
                name,
                descriptor,
            }
        };
        let declared = self.file().into_iter().flat_map(|file| &file.fields).enumerate();
        let mut fields: Vec<_> = declared
            .map(|(index, it)| field(index, it.access, self.signature(it), false))
            .collect();
        for extra in &self.injections {
            if fields.iter().all(|field| field.name != extra.name) {
                let injected = field(fields.len(), Access::PRIVATE, (extra.name, "L"), true);
                fields.push(Field { ty: extra.ty, ..injected });
            }
        }
        fields
    }

    fn methods(&self, class: ClassRef) -> impl ExactSizeIterator<Item = Method> {
        let declared = self.file().map_or(&[][..], |file| &file.methods).iter().enumerate();
        declared.map(move |(index, it)| {
            let signature = self.signature(it);
            let access = match signature.0 {
                "<clinit>" => Access::STATIC, // before Java 7, its flags meant nothing
                name if self.replaced.contains(&name) => it.access | Access::NATIVE,
                _ => it.access,
            };
            Method::new(class, index as u16, access, signature)
        })
    }

    /// Every superinterface, the direct ones first.
    fn all_interfaces(&self) -> Box<[ClassRef]> {
        let mut all = self.interfaces.clone();
        for inherited in
            self.interfaces.iter().chain(&self.superclass).flat_map(|it| &it.interfaces)
        {
            if !all.contains(inherited) {
                all.push(*inherited);
            }
        }
        all.into()
    }

    /// The superclass's display with this class added, and the place where it went.
    fn display(&self, class: ClassRef) -> ([Option<ClassRef>; DISPLAY_SIZE], Option<u8>) {
        let mut display = self.superclass.map_or([None; DISPLAY_SIZE], |parent| parent.display);
        let is_class = self.shape == Shape::Instance && !self.access.contains(Access::INTERFACE);
        let index = display.iter().position(Option::is_none).filter(|_| is_class);
        index.inspect(|&index| display[index] = Some(class));
        (display, index.map(|index| index as u8))
    }

    fn reference_kind(&self) -> Option<ReferenceKind> {
        match self.name.strip_prefix("java/lang/ref/") {
            Some("SoftReference") => Some(ReferenceKind::Soft),
            Some("WeakReference") => Some(ReferenceKind::Weak),
            Some("FinalReference") => Some(ReferenceKind::Final),
            Some("PhantomReference") => Some(ReferenceKind::Phantom),
            _ => self.superclass?.reference_kind,
        }
    }

    /// A `finalize` that only returns, as `Object`'s does, is not worth calling.
    fn has_finalizer(&self, methods: &[Method]) -> bool {
        let found = methods.iter().position(|it| (it.name, it.descriptor) == ("finalize", "()V"));
        match found.zip(self.file()) {
            Some((index, file)) => {
                let code = file.methods[index].code(&file.pool).ok().flatten();
                code.is_none_or(|code| code.bytecode.len() > 1)
            }
            None => self.superclass.is_some_and(|parent| parent.has_finalizer),
        }
    }
}

/// Gives each static field, or else each instance field, its place after those of `base`.
fn lay_out(base: &Layout, fields: &mut [Field], statics: bool) -> Layout {
    let mut chosen: Vec<_> = fields.iter_mut().filter(|it| it.is_static() == statics).collect();
    let (layout, offsets) = base.extend(&chosen.iter().map(|it| it.ty).collect::<Vec<_>>());
    chosen.iter_mut().zip(offsets).for_each(|(field, offset)| field.offset = offset);
    layout
}

impl Class {
    pub(super) fn create(outline: Outline<'_>) -> ClassRef {
        let loader = outline.module.loader;
        // SAFETY: `build` stores the pointer in the members and the display, and follows neither.
        let class = unsafe { loader.arena.alloc_cyclic(|this| Class::build(this, outline)) };
        if let Some(file) = class.file() {
            // This is the only way by which a hidden class can refer to itself.
            class.pool.publish(file.this_class, Resolved::Class(class));
        }
        class
    }

    fn build(this: ClassRef, outline: Outline<'_>) -> Class {
        let loader = outline.module.loader;
        let mut fields = outline.fields(this);
        let layout = match outline.superclass {
            Some(parent) => lay_out(&parent.layout, &mut fields, false),
            None => Layout::object(),
        };
        let statics = lay_out(&Layout::starting_at(STATICS_OFFSET), &mut fields, true);
        let mut shape = outline.shape;
        if outline.name == JAVA_LANG_CLASS {
            assert!(layout.size() <= STATICS_OFFSET, "java.lang.Class has outgrown its mirrors");
            let pointer = fields.iter().find(|field| field.name == MIRRORED.name);
            shape = Shape::Mirror(pointer.expect("it was injected").offset as u16);
        }
        let methods = loader.arena.alloc_slice(outline.methods(this));
        let (display, display_index) = outline.display(this);
        Class {
            shape,
            instance_size: layout.size(),
            display,
            display_index,
            state: 0.into(),
            reference_kind: outline.reference_kind(),
            has_finalizer: outline.has_finalizer(&methods),
            is_mortal: loader.is_mortal,
            component: outline.component,
            vtable: Default::default(),
            tables: OnceLock::new(),
            layout,
            statics,
            superclass: outline.superclass,
            loader,
            module: outline.module,
            access: outline.access,
            is_hidden: outline.is_hidden,
            is_trusted: outline.is_trusted,
            fields: loader.arena.alloc_slice(fields.into_iter()),
            methods,
            pool: RuntimePool::default(),
            nest_host: OnceLock::new(),
            extensions: Extensions::default(),
            file: outline.file,
            interfaces: outline.all_interfaces(),
            direct_interfaces: outline.interfaces.len() as u16,
            itables: OnceLock::new(),
            method_index: OnceLock::new(),
            mirror: Default::default(),
            array_class: OnceLock::new(),
            name: outline.name.into(),
        }
    }
}
