use super::*;
use ch02_classloader::LoadedClass;
use pretty_assertions::assert_eq;

fn source(classes: &[&str]) -> Source {
    Source::of(classes.iter().map(|text| ch01_classfile::assemble(text).unwrap())).unwrap()
}

/// The loader that defines the class that the application gets for a name.
fn definer(name: &str) -> Option<String> {
    let mut lab = Lab::new().unwrap();
    let server = source(&[".class Json", ".class Log", ".class api/Servlet", ".class apiary/Bee"]);
    let server = lab.parent_first("server", Loader::BOOT, server);
    let own = source(&[
        ".class Json",
        ".class api/Servlet",
        ".class api/Extra",
        ".class apiary/Bee",
        ".class java/util/Date",
    ]);
    let webapp = child_first(&mut lab, server, own, vec!["api".into()]);
    let class = lab.ask(webapp, name).unwrap()?;
    Some(lab.loader_name(class.loader()).into())
}

#[test]
fn an_application_gets_its_own_version_of_a_library() {
    assert_eq!(definer("Json").unwrap(), "webapp");
}

#[test]
fn what_it_lacks_comes_from_the_parent() {
    assert_eq!(definer("Log").unwrap(), "server");
    assert_eq!(definer("Nothing"), None);
}

#[test]
fn a_shared_package_comes_only_from_the_parent() {
    assert_eq!(definer("api/Servlet").unwrap(), "server");
    assert_eq!(definer("api/Extra"), None);
}

#[test]
fn a_package_with_a_longer_name_is_not_shared() {
    assert_eq!(definer("apiary/Bee").unwrap(), "webapp");
}

#[test]
fn the_class_library_cannot_be_replaced() {
    assert_eq!(definer("java/util/Date").unwrap(), "bootstrap");
}
