//! The lab's class loaders. In Java a loader is an object with a `loadClass` method; here it is
//! a closure.

use std::rc::Rc;

use ch01_classfile::ClassFile;
use rustc_hash::FxHashMap;

use super::{Class, Lab, Thrown};
use crate::{ClassPath, Dictionary, Host, LinkageError, Lookup};

/// A handle to one of a [`Lab`]'s loaders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Loader(pub(super) usize);

impl Loader {
    /// The bootstrap loader, which Java shows as `null`.
    pub const BOOT: Loader = Loader(0);
}

type LoadClass = dyn Fn(&mut Lab, Loader, &str) -> Lookup<Lab>;

pub(super) struct LoaderData {
    name: String,
    load_class: Rc<LoadClass>,
    pub dictionary: Dictionary<Class>,
}

/// Where a loader finds class files.
pub enum Source {
    /// In folders and jars.
    Path(ClassPath),
    /// In memory, by name.
    Memory(FxHashMap<String, Vec<u8>>),
}

impl Source {
    /// Holds these class files, each under the name that it gives itself.
    pub fn of(files: impl IntoIterator<Item = Vec<u8>>) -> Result<Source, Thrown> {
        let named = files.into_iter().map(|bytes| {
            let name = ClassFile::parse(&bytes).and_then(|file| file.name().map(String::from));
            Ok((name.map_err(|error| LinkageError::from_format(&error, "<Unknown>"))?, bytes))
        });
        named.collect::<Result<_, _>>().map(Source::Memory)
    }

    /// Defines the class in `loader`, if its file is here. This is `ClassLoader.findClass`.
    pub fn find_class(&self, lab: &mut Lab, loader: Loader, name: &str) -> Lookup<Lab> {
        let bytes = match self {
            Source::Memory(files) => files.get(name).cloned(),
            Source::Path(path) => (path.find_class(name))
                .map_err(|error| Thrown::new("NoClassDefFoundError", format!("{name} ({error})")))?
                .map(|found| found.bytes),
        };
        bytes.map(|bytes| lab.define(loader, name, &bytes)).transpose()
    }
}

impl Lab {
    /// Adds a loader that answers as `load_class` does. It is given its own handle and a name.
    pub fn loader(
        &mut self,
        name: &str,
        load_class: impl Fn(&mut Lab, Loader, &str) -> Lookup<Lab> + 'static,
    ) -> Loader {
        let (name, load_class) = (name.to_owned(), Rc::new(load_class));
        self.loaders.push(LoaderData { name, load_class, dictionary: Dictionary::default() });
        Loader(self.loaders.len() - 1)
    }

    /// Adds a loader that behaves as `java.lang.ClassLoader` does unless it is overridden.
    // ANCHOR: parent_first
    pub fn parent_first(&mut self, name: &str, parent: Loader, source: Source) -> Loader {
        self.loader(name, move |lab, this, name| match lab.ask(parent, name)? {
            Some(class) => Ok(Some(class)),
            None => source.find_class(lab, this, name),
        })
    }
    // ANCHOR_END: parent_first

    /// Asks a loader for a class, as one loader asks another: `loader.loadClass(name)`.
    /// A class that it already has is returned without running its closure.
    pub fn ask(&mut self, loader: Loader, name: &str) -> Lookup<Lab> {
        if let Some(class) = self.dictionary(&loader).get(name) {
            return Ok(Some(class));
        }
        if self.depth > 4 * super::MAX_DEPTH {
            return Err(Thrown::new("StackOverflowError", format!("while asking for {name}")));
        }
        self.note(loader, "is asked for", name);
        let load_class = self.loaders[loader.0].load_class.clone();
        self.depth += 1;
        let answer = load_class(self, loader, name);
        self.depth -= 1;
        answer
    }

    /// The name that a loader was given.
    pub fn loader_name(&self, loader: Loader) -> &str {
        &self.loaders[loader.0].name
    }
}
