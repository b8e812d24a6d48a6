//! # Project: a delegating loader
//!
//! You write the class loaders of a program that is made of plugins. They start by delegating to a
//! parent, and end up choosing between versions of a library and replacing one while Java runs.
//! The types, and the three things that the VM will do for you, are in `src/plugins.rs`.

use exercises_ch02::plugins::*;

/// Your loaders, and whatever you need to know about them.
#[derive(Default)]
// SOLUTION 1
pub struct Plugins {
    /// Every loader that there has been. One only ever delegates to those before it.
    loaders: Vec<Wiring>,
    /// The loaders of the plugins that are installed, oldest first.
    installed: Vec<Loader>,
}
// STARTER
// pub struct Plugins {}
// END

impl Host for Plugins {
    fn install(&mut self, plugin: Plugin) -> Result<(), Unresolved> {
        // SOLUTION 1
        // SOLUTION 4
        let before = (self.installed.clone(), self.loaders.len());
        let dependents = self.loader(&plugin.name).map(|old| self.retire(old)).unwrap_or_default();
        let outcome = [plugin].into_iter().chain(dependents).try_for_each(|it| self.wire(it));
        if outcome.is_err() {
            self.installed = before.0;
            self.loaders.truncate(before.1);
        }
        outcome
        // STARTER
        // self.wire(plugin)
        // END
        // STARTER
        // todo!("give {} a loader", plugin.name)
        // END
    }

    fn loader(&self, plugin: &str) -> Option<Loader> {
        // SOLUTION 1
        self.installed.iter().copied().find(|it| self.loaders[it.0].plugin.name == plugin)
        // STARTER
        // todo!("find the loader of {plugin}")
        // END
    }

    fn load_class(&self, vm: &mut dyn Vm, loader: Loader, name: &str) -> Answer {
        // SOLUTION 1
        let wiring = &self.loaders[loader.0];
        if let Some(class) = vm.find_loaded_class(loader, name) {
            return Ok(Some(class));
        }
        // SOLUTION 2
        if let Some(exporter) = wiring.exporter_of(package_of(name)) {
            return self.load_class(vm, exporter, name);
        }
        // END
        let inherited = match wiring.parent {
            Some(parent) => self.load_class(vm, parent, name)?,
            None => vm.find_bootstrap_class(name)?,
        };
        match (inherited, wiring.plugin.jars.iter().find_map(|jar| jar.get(name))) {
            (None, Some(bytes)) => vm.define_class(loader, name, bytes).map(Some),
            (inherited, _) => Ok(inherited),
        }
        // STARTER
        // todo!("find {name} for {loader:?}, with the help of {vm:p}")
        // END
    }
}
// SOLUTION 1

/// One loader: its plugin, and the loaders that it asks. None of this ever changes.
struct Wiring {
    plugin: Plugin,
    parent: Option<Loader>,
    // SOLUTION 2
    /// The source of each of the plugin's imports, in order.
    exporters: Vec<Loader>,
    // END
}
// SOLUTION 2

impl Wiring {
    fn exporter_of(&self, package: &str) -> Option<Loader> {
        let mut wires = self.plugin.imports.iter().zip(&self.exporters);
        wires.find(|(import, _)| import.package == package).map(|(_, exporter)| *exporter)
    }

    fn export(&self, package: &str) -> Option<&Export> {
        self.plugin.exports.iter().find(|export| export.package == package)
    }
}
// END

impl Plugins {
    /// Makes a loader for a plugin, among those that are installed.
    fn wire(&mut self, plugin: Plugin) -> Result<(), Unresolved> {
        let parent = plugin.parent.as_ref().map(|name| self.loader(name).ok_or(Unresolved));
        let wiring = Wiring {
            parent: parent.transpose()?,
            // SOLUTION 2
            exporters: self.choose(&plugin, Vec::new()).ok_or(Unresolved)?,
            // END
            plugin,
        };
        self.installed.push(Loader(self.loaders.len()));
        self.loaders.push(wiring);
        Ok(())
    }
    // SOLUTION 2

    /// The installed plugins that could satisfy an import, best first.
    fn candidates(&self, import: &Import) -> Vec<Loader> {
        let version = |it: &Loader| self.loaders[it.0].export(&import.package).map(|it| it.version);
        let mut candidates = self.installed.clone();
        candidates.retain(|it| version(it).is_some_and(|it| import.versions.contains(&it)));
        candidates.sort_by_key(|it| std::cmp::Reverse(version(it)));
        candidates
    }

    /// Exporters for all of a plugin's imports, given those that are `chosen` for the first few.
    fn choose(&self, plugin: &Plugin, chosen: Vec<Loader>) -> Option<Vec<Loader>> {
        // SOLUTION 3
        if !self.is_consistent(plugin, &chosen) {
            return None;
        }
        // END
        let Some(import) = plugin.imports.get(chosen.len()) else { return Some(chosen) };
        let with = |next| self.choose(plugin, [&chosen[..], &[next]].concat());
        self.candidates(import).into_iter().find_map(with)
    }
    // END
    // SOLUTION 3

    /// Whether each package that the plugin can name comes from the same place by every route.
    fn is_consistent(&self, plugin: &Plugin, chosen: &[Loader]) -> bool {
        let imported = || plugin.imports.iter().map(|it| &*it.package).zip(chosen.iter().copied());
        let (mut reached, mut next) = (Vec::from_iter(imported()), 0);
        while let Some(&(package, exporter)) = reached.get(next) {
            let is_own = plugin.exports.iter().any(|export| export.package == package);
            if is_own || imported().any(|(named, from)| named == package && from != exporter) {
                return false;
            }
            let wiring = &self.loaders[exporter.0];
            for used in wiring.export(package).into_iter().flat_map(|export| &export.uses) {
                let source = (&**used, wiring.exporter_of(used).unwrap_or(exporter));
                if !reached.contains(&source) {
                    reached.push(source);
                }
            }
            next += 1;
        }
        true
    }
    // END
    // SOLUTION 4

    /// Uninstalls a loader and all that depend on it, and returns their plugins, oldest first.
    fn retire(&mut self, old: Loader) -> Vec<Plugin> {
        let mut stale = vec![old];
        for &loader in &self.installed {
            let Wiring { parent, exporters, .. } = &self.loaders[loader.0];
            if parent.iter().chain(exporters).any(|source| stale.contains(source)) {
                stale.push(loader);
            }
        }
        self.installed.retain(|loader| !stale.contains(loader));
        stale[1..].iter().map(|loader| self.loaders[loader.0].plugin.clone()).collect()
    }
    // END
}
// END

#[path = "../../exercises/ch02/tests/50_plugin_host.rs"]
mod tests;
