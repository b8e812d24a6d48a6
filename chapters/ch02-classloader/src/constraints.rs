//! Loader constraints (JVMS 5.3.4): promises that two loaders mean the same class by a name.
//!
//! Descriptors and the verifier speak of names. When an object passes between classes of two
//! loaders, a name could change its meaning on the way. Loading the name in both to compare
//! would defeat lazy loading, so we write the promise down and check it when either loads it.
//!
//! Invariant: every dictionary entry is made under this table's lock, so no load can slip in
//! between a check and the constraint that relies on it.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use crate::error::dotted;
use crate::{Dictionary, ErrorKind, Host, LinkageError, LoadedClass, Member};

/// All the loader constraints of a VM.
// ANCHOR: table
pub struct Constraints<C: LoadedClass> {
    by_name: Mutex<Table<C>>,
}

type Table<C> = FxHashMap<Box<str>, Vec<Group<C>>>;

/// Loaders that must agree about one name. A loader is in at most one group for each name.
struct Group<C: LoadedClass> {
    loaders: Vec<C::Loader>,
    /// What they must agree on, once any of them has loaded it.
    class: Option<C>,
}
// ANCHOR_END: table

/// Why a dictionary entry was not made.
pub(crate) enum Refusal<C> {
    /// The loader already has this class under the name.
    Taken(C),
    /// The loader has promised that the name means this other class.
    Promised(C),
}

impl<C: LoadedClass> Constraints<C> {
    fn lock(&self) -> MutexGuard<'_, Table<C>> {
        self.by_name.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Requires two loaders, each given with its dictionary, to agree about `name`.
    /// Returns false, and changes nothing, if they already disagree.
    // ANCHOR: add
    pub fn add(&self, name: &str, pair: [(&C::Loader, &Dictionary<C>); 2]) -> bool {
        let mut table = self.lock();
        let loaded = pair.map(|(_, dictionary)| dictionary.get(name));
        if let [Some(a), Some(b)] = &loaded {
            return a == b; // entries never change, so there is nothing to remember
        }
        let groups = table.entry(name.into()).or_default();
        let involved = |group: &Group<C>| pair.iter().any(|(l, _)| group.loaders.contains(l));

        let promised = groups.iter().filter(|group| involved(group)).map(|group| &group.class);
        let mut known = loaded.iter().chain(promised).flatten();
        let class = known.next().cloned();
        if known.any(|other| Some(other) != class.as_ref()) {
            return false;
        }

        let mut loaders = pair.map(|(loader, _)| loader.clone()).to_vec();
        for group in groups.extract_if(.., |group| involved(group)) {
            loaders.extend(group.loaders.into_iter().filter(|l| pair.iter().all(|p| p.0 != l)));
        }
        groups.push(Group { loaders, class });
        true
    }
    // ANCHOR_END: add

    /// Enters `class` in a loader's dictionary, unless that would break a promise.
    // ANCHOR: admit
    pub(crate) fn admit(
        &self,
        loader: &C::Loader,
        dictionary: &Dictionary<C>,
        class: &C,
    ) -> Result<(), Refusal<C>> {
        let mut table = self.lock();
        if let Some(earlier) = dictionary.get(class.name()) {
            return Err(Refusal::Taken(earlier));
        }
        let mut groups = table.get_mut(class.name()).into_iter().flatten();
        if let Some(group) = groups.find(|group| group.loaders.contains(loader)) {
            let promised = group.class.get_or_insert_with(|| class.clone());
            if promised != class {
                return Err(Refusal::Promised(promised.clone()));
            }
        }
        dictionary.insert(class.name(), class.clone());
        Ok(())
    }
    // ANCHOR_END: admit

    /// Forgets the loaders that have died. Call it before freeing their classes.
    pub fn remove_loaders(&self, is_dead: impl Fn(&C::Loader) -> bool) {
        self.lock().retain(|_, groups| {
            groups.retain_mut(|group| {
                group.loaders.retain(|loader| !is_dead(loader));
                group.class.take_if(|class| is_dead(&class.loader()));
                group.loaders.len() > 1 || (group.loaders.len() == 1 && group.class.is_some())
            });
            !groups.is_empty()
        });
    }
}

impl<C: LoadedClass> Default for Constraints<C> {
    fn default() -> Self {
        Constraints { by_name: Mutex::default() }
    }
}

/// Requires loaders `a` and `b` to agree about every class that a field or method descriptor
/// names. `when` says what needed it, for the message: "when resolving method 'A.f(LB;)V'".
// ANCHOR: constrain
pub fn constrain<H: Host>(
    host: &mut H,
    descriptor: &str,
    a: &H::Loader,
    b: &H::Loader,
    when: impl FnOnce() -> String,
) -> Result<(), H::Error> {
    if a == b {
        return Ok(());
    }
    let pair = [(a, host.dictionary(a)), (b, host.dictionary(b))];
    match class_names(descriptor).find(|name| !host.constraints().add(name, pair)) {
        None => Ok(()),
        Some(name) => Err(disagreement(host, name, a, b, &when())),
    }
}
// ANCHOR_END: constrain

/// Imposes the constraints of JVMS 5.4.2 for the overrides that building a table reported.
pub fn constrain_overrides<H: Host>(
    host: &mut H,
    overrides: &[crate::dispatch::Override<<H::Class as LoadedClass>::Method>],
) -> Result<(), H::Error> {
    overrides.iter().try_for_each(|pair| {
        let (class, above) = (pair.method.class(), pair.overridden.class());
        let (name, descriptor) = (pair.method.name(), pair.method.descriptor());
        constrain(host, descriptor, &class.loader(), &above.loader(), || {
            let (class, above) = (dotted(class.name()), dotted(above.name()));
            format!("when overriding method '{above}.{name}{descriptor}' with that of {class}")
        })
    })
}

fn disagreement<H: Host>(
    host: &mut H,
    name: &str,
    a: &H::Loader,
    b: &H::Loader,
    when: &str,
) -> H::Error {
    let (a, b, name) = (host.describe_loader(a), host.describe_loader(b), dotted(name));
    let message = format!(
        "loader constraint violation: {when} the class loader {a} and the class loader {b} \
         have different Class objects for the type {name} used in the signature"
    );
    host.error(LinkageError::new(ErrorKind::Linkage, message))
}

/// The classes that a well-formed descriptor names. An array counts as its element type.
fn class_names(descriptor: &str) -> impl Iterator<Item = &str> {
    descriptor.split(';').filter_map(|piece| Some(piece.split_once('L')?.1))
}
