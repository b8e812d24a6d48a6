//! The two VMs that the tests put under a plugin host: this chapter's lab, which loads and links, and
//! chapter 5's, which also runs Java. Each passes every `loadClass` to the host.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use ch02_classloader::lab::{self, Lab};
use ch02_classloader::{ClassPath, Host as _, LoadedClass};
use ch03_runtime::class::Definition;
use ch03_runtime::{ClassRef, Handle, LoaderRef, Thread, args, errors};

use crate::plugins::{Answer, Class, Host, Loader, Thrown, Vm};

type LoadClass = Rc<dyn Fn(&mut dyn Vm, Loader, &str) -> Answer>;

/// The VM's loader for each of the host's numbers, and the way to the host.
#[derive(Clone)]
struct Loaders<L> {
    made: Rc<RefCell<BTreeMap<Loader, L>>>,
    load_class: LoadClass,
}

impl<L: Copy + PartialEq> Loaders<L> {
    fn of(host: &Rc<RefCell<impl Host>>) -> Self {
        let host = Rc::clone(host);
        let load_class: LoadClass =
            Rc::new(move |vm, loader, name| host.borrow().load_class(vm, loader, name));
        Loaders { made: Rc::default(), load_class }
    }

    fn get(&self, number: Loader, make: impl FnOnce() -> L) -> L {
        *self.made.borrow_mut().entry(number).or_insert_with(make)
    }

    fn number(&self, loader: L) -> Option<Loader> {
        self.made.borrow().iter().find(|(_, made)| **made == loader).map(|(number, _)| *number)
    }

    fn describe(&self, class: impl LoadedClass<Loader = L>) -> Class {
        Class { name: class.name().into(), definer: self.number(class.loader()) }
    }
}

/// A host on the lab.
pub struct Site<H> {
    /// The host.
    pub host: Rc<RefCell<H>>,
    /// The lab.
    pub lab: Lab,
    loaders: Loaders<lab::Loader>,
}

impl<H: Host> Default for Site<H> {
    fn default() -> Self {
        let host = Rc::default();
        Site { loaders: Loaders::of(&host), host, lab: Lab::new().expect("a JDK") }
    }
}

impl<H: Host> Site<H> {
    /// Loads a class as the VM would for code that `loader` defined.
    pub fn load(&mut self, loader: Loader, name: &str) -> Result<lab::Class, Thrown> {
        let loader = OnLab(&mut self.lab, &self.loaders).loader(loader);
        self.lab.load(loader, name)
    }
}

struct OnLab<'a>(&'a mut Lab, &'a Loaders<lab::Loader>);

impl OnLab<'_> {
    fn loader(&mut self, number: Loader) -> lab::Loader {
        let loaders = self.1.clone();
        let ask = move |lab: &mut Lab, _, name: &str| {
            let mut vm = OnLab(lab, &loaders);
            let Some(class) = (loaders.load_class)(&mut vm, number, name)? else { return Ok(None) };
            let definer = class.definer.map_or(lab::Loader::BOOT, |definer| vm.loader(definer));
            Ok(lab.dictionary(&definer).get(&class.name))
        };
        self.1.get(number, || self.0.loader(&format!("{number:?}"), ask))
    }
}

impl Vm for OnLab<'_> {
    fn find_bootstrap_class(&mut self, name: &str) -> Answer {
        Ok(self.0.ask(lab::Loader::BOOT, name)?.map(|class| self.1.describe(class)))
    }

    fn find_loaded_class(&mut self, loader: Loader, name: &str) -> Option<Class> {
        let loader = self.loader(loader);
        self.0.dictionary(&loader).get(name).map(|class| self.1.describe(class))
    }

    fn define_class(&mut self, loader: Loader, name: &str, bytes: &[u8]) -> Result<Class, Thrown> {
        let loader = self.loader(loader);
        self.0.define(loader, name, bytes).map(|class| self.1.describe(class))
    }
}

const PLUGIN_LOADER: &str = "class PluginLoader extends ClassLoader {
    PluginLoader() { super(null); }
    public native Class<?> loadClass(String name);
}";

thread_local!(static JAVA_LOADERS: RefCell<Option<Loaders<LoaderRef>>> = const { RefCell::new(None) });

/// Calls a class's `static String run()`, and gives the result or what was thrown.
pub type Run<'a> = dyn FnMut(Loader, &str) -> String + 'a;

/// Boots a real VM whose plugins a new host loads, and runs `test` on it, in a process of its own.
pub fn on_a_real_vm<H: Host>(test: impl FnOnce(&RefCell<H>, &mut Run) + Send + 'static) {
    let classes = jdk_samples::compile(PLUGIN_LOADER);
    jdk_samples::isolated(|| {
        let mut vm = ch05_natives::vm().native("PluginLoader", "loadClass", load_class);
        vm.options.boot_path = ClassPath::new([classes.path()]).expect("a folder");
        let outcome = vm.run(|t| {
            let host = Rc::default();
            let loaders = Loaders::of(&host);
            JAVA_LOADERS.set(Some(loaders.clone()));
            test(&host, &mut |loader, name| {
                let loader = OnVm(t, &loaders).loader(loader);
                let run = ("run", "()Ljava/lang/String;");
                match t.load_class(loader, name).and_then(|class| t.invoke_named(class, run, &[])) {
                    Ok(text) => t.text(text.get()),
                    Err(_) => t.summary_of(t.catch()),
                }
            });
        });
        outcome.expect("the VM starts");
    });
}

fn load_class(t: &mut Thread, this: Handle, name: Handle) -> ch03_runtime::Result<Handle> {
    let loaders = JAVA_LOADERS.with_borrow(Clone::clone).expect("only the main thread loads");
    let number = loaders.number(t.loader_of(this)).expect("we made this loader");
    let name = t.text(name);
    match (loaders.load_class)(&mut OnVm(t, &loaders), number, &name.replace('.', "/")) {
        Ok(Some(Class { name, definer })) => {
            let boot = t.vm.boot_loader;
            let definer = definer.map_or(boot, |definer| OnVm(t, &loaders).loader(definer));
            t.mirror(definer.dictionary.get(&name).expect("the class has been defined"))
        }
        Ok(None) => Err(t.throw(errors::CLASS_NOT_FOUND, name)),
        Err(thrown) => Err(t.throw(&thrown.class.replace('.', "/"), thrown.message)),
    }
}

struct OnVm<'a>(&'a mut Thread, &'a Loaders<LoaderRef>);

impl OnVm<'_> {
    fn loader(&mut self, number: Loader) -> LoaderRef {
        let t = &mut *self.0;
        self.1.get(number, || {
            let class = t.boot_class("PluginLoader").expect("it is on the boot path");
            let constructor = class.declared_method("<init>", "()V").expect("it has one");
            let object = t.construct(constructor, args![]).expect("there is room for a loader");
            t.loader_of(object)
        })
    }

    fn answer(&self, outcome: ch03_runtime::Result<Option<ClassRef>>) -> Answer {
        outcome.map(|found| found.map(|class| self.1.describe(class))).map_err(|_| {
            let (t, exception) = (&*self.0, self.0.catch());
            let message = t.message_of(exception).unwrap_or_default();
            Thrown { class: t.class_of(exception).to_string(), message }
        })
    }
}

impl Vm for OnVm<'_> {
    fn find_bootstrap_class(&mut self, name: &str) -> Answer {
        let found = self.0.find_class(self.0.vm.boot_loader, name);
        self.answer(found)
    }

    fn find_loaded_class(&mut self, loader: Loader, name: &str) -> Option<Class> {
        self.loader(loader).dictionary.get(name).map(|class| self.1.describe(class))
    }

    fn define_class(&mut self, loader: Loader, name: &str, bytes: &[u8]) -> Result<Class, Thrown> {
        let definition = Definition::new(self.loader(loader), Some(name), bytes, "a plugin");
        let class = self.0.define_class(definition).map(Some);
        self.answer(class).map(|class| class.expect("it was just defined"))
    }
}
