//! From a name to a class (JVMS 5.3).
//!
//! Nothing here knows about parent delegation. The VM asks one loader and believes its answer;
//! whom that loader asks in turn is its own affair.

use ch01_classfile::BasicType;

use crate::constraints::Refusal;
use crate::error::dotted;
use crate::{ErrorKind, Host, LinkageError, LoadedClass, Lookup, package_of};

/// Loads the class that `name` means to `loader`. The name is in internal form, or is an
/// array's descriptor. A `ClassNotFoundException` from `loadClass` comes back as it was thrown.
// ANCHOR: load
pub fn load<H: Host>(host: &mut H, loader: &H::Loader, name: &str) -> Lookup<H> {
    if name.starts_with('[') {
        return load_array(host, loader, name);
    }
    if let Some(class) = host.dictionary(loader).get(name) {
        return Ok(Some(class));
    }
    let answer = if host.is_boot(loader) {
        host.find_boot_class(name)?
    } else {
        host.call_load_class(loader, name)?
    };
    // `loadClass` is anybody's code. An answer with another name is no answer.
    let Some(class) = answer.filter(|class| class.name() == name) else { return Ok(None) };
    match host.constraints().admit(loader, host.dictionary(loader), &class) {
        Ok(()) => Ok(Some(class)),
        Err(Refusal::Taken(earlier)) if earlier == class => Ok(Some(class)),
        Err(refusal) => Err(refused(host, loader, refusal)),
    }
}
// ANCHOR_END: load

/// Like [`load`], for a name that code depends on: a missing class is a `NoClassDefFoundError`.
pub fn require<H: Host>(
    host: &mut H,
    loader: &H::Loader,
    name: &str,
) -> Result<H::Class, H::Error> {
    match load(host, loader, name) {
        Ok(Some(class)) => Ok(class),
        Ok(None) => Err(host.error(LinkageError::new(ErrorKind::NoClassDefFound, name))),
        Err(error) => Err(host.wrap_not_found(name, error)),
    }
}

/// Arrays have no class file: the VM makes them from their element type (JVMS 5.3.3).
fn load_array<H: Host>(host: &mut H, loader: &H::Loader, name: &str) -> Lookup<H> {
    let element = name.trim_start_matches('[');
    let dimensions = name.len() - element.len();
    let element = match element.as_bytes() {
        _ if dimensions > 255 => None,
        [b'L', first, .., b';'] if *first != b'[' => {
            load(host, loader, &element[1..element.len() - 1])?
        }
        [b'L' | b'V'] => None,
        &[letter] => BasicType::from_letter(letter).map(|ty| host.primitive(ty)),
        _ => None,
    };
    element.map(|element| (0..dimensions).try_fold(element, |c, _| host.array_of(&c))).transpose()
}

/// Publishes a class that `loader` has just defined: the last step of JVMS 5.3.5.
/// Hidden classes, which no name leads to, skip it.
///
/// Use the class that is returned. The bootstrap loader takes no lock, so two threads may build
/// the same class; the first to get here wins, and the other must drop its copy.
// ANCHOR: record
pub fn record<H: Host>(
    host: &mut H,
    loader: &H::Loader,
    class: H::Class,
) -> Result<H::Class, H::Error> {
    match host.constraints().admit(loader, host.dictionary(loader), &class) {
        Ok(()) => Ok(class),
        Err(Refusal::Taken(winner)) if host.is_boot(loader) => Ok(winner),
        Err(refusal) => Err(refused(host, loader, refusal)),
    }
}
// ANCHOR_END: record

#[cold]
fn refused<H: Host>(host: &mut H, loader: &H::Loader, refusal: Refusal<H::Class>) -> H::Error {
    let (Refusal::Taken(other) | Refusal::Promised(other)) = &refusal;
    let (who, name) = (host.describe_loader(loader), dotted(other.name()));
    let mut place = whereabouts(host, &other.loader(), other.name());
    place.extend(host.describe_parent(&other.loader()).map(|it| format!(", parent loader {it}")));
    let kind = if other.is_interface() { "interface" } else { "class" };
    let message = match &refusal {
        Refusal::Taken(_) => {
            format!("loader {who} attempted duplicate {kind} definition for {name}. ({place})")
        }
        Refusal::Promised(_) => format!(
            "loader constraint violation: loader {who} wants to load {kind} {name}. A different \
             {kind} with the same name was previously loaded by {}. ({place})",
            host.describe_loader(&other.loader())
        ),
    };
    host.error(LinkageError::new(ErrorKind::Linkage, message))
}

/// Tells apart classes of one name, for messages: "A is in unnamed module of loader 'app'".
pub fn whereabouts<H: Host>(host: &mut H, loader: &H::Loader, name: &str) -> String {
    let module = host.module_name(loader, package_of(name));
    let module = module.map_or("unnamed module".into(), |module| format!("module {module}"));
    format!("{} is in {module} of loader {}", dotted(name), host.describe_loader(loader))
}
