//! The end of a class loader, and of all its classes. Deciding *when* is a collector's job.

use super::ModuleRef;
use crate::LoaderRef;
use crate::event::ClassUnloaded;
use crate::thread::World;

impl World<'_> {
    /// The loaders that can be unloaded: all but the three that the JDK starts with.
    pub fn mortal_loaders(&self) -> Vec<LoaderRef> {
        let loaders = self.current().vm.loaders.lock();
        loaders.iter().copied().filter(|loader| loader.is_mortal).collect()
    }

    /// Forgets these loaders, and frees their share of Metaspace.
    ///
    /// # Safety
    /// No frame and no object that will ever be looked at may be of their classes, and no other
    /// loader's dictionary may list one.
    pub unsafe fn unload(&self, dead: &[LoaderRef]) {
        if dead.is_empty() {
            return;
        }
        let vm = self.current().vm;
        vm.compiler.unloading(self, dead);
        let doomed: rustc_hash::FxHashSet<_> = dead.iter().copied().collect();
        let survives = |module: &ModuleRef| !doomed.contains(&module.loader);
        let mut loaders = vm.loaders.lock();
        loaders.retain(|loader| !doomed.contains(loader));
        for loader in loaders.iter() {
            for package in loader.packages.read().values() {
                package.exports.lock().to.retain(survives);
                package.module.reads.lock().retain(survives);
            }
        }
        drop(loaders);
        vm.constraints.remove_loaders(|loader| doomed.contains(loader));
        for class in dead.iter().flat_map(|loader| loader.classes()).filter(|it| !it.is_array()) {
            vm.emit(|| ClassUnloaded { name: class.to_string(), address: class.bits() });
        }
        let arenas: Vec<_> = dead.iter().map(|loader| loader.arena.clone()).collect();
        // SAFETY: the caller's promise, and the VM's own tables have just let go.
        arenas.iter().for_each(|arena| unsafe { arena.free() });
    }
}
