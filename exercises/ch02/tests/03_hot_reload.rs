use super::*;
use ch02_classloader::{LoadedClass, Member};
use pretty_assertions::assert_eq;

fn source(classes: &[&str]) -> Source {
    Source::of(classes.iter().map(|text| ch01_classfile::assemble(text).unwrap())).unwrap()
}

fn start() -> (Lab, Plugins) {
    let mut lab = Lab::new().unwrap();
    let app = lab.parent_first("app", Loader::BOOT, source(&[".interface public Plugin"]));
    (lab, Plugins { app, latest: app })
}

fn greeter(field: &str) -> Source {
    source(&[&format!(".class Greeter \n .implements Plugin \n .field {field} I")])
}

#[test]
fn a_reload_gives_the_new_version() {
    let (mut lab, mut plugins) = start();
    for version in ["one", "two", "three"] {
        let class = plugins.reload(&mut lab, "Greeter", greeter(version)).unwrap();
        assert_eq!(class.fields().next().unwrap().name(), version);
        assert_eq!(class.loader(), plugins.latest);
    }
}

#[test]
fn every_version_implements_the_same_interface() {
    let (mut lab, mut plugins) = start();
    for version in ["one", "two"] {
        let class = plugins.reload(&mut lab, "Greeter", greeter(version)).unwrap();
        assert_eq!(class.all_interfaces(), [lab.load(plugins.app, "Plugin").unwrap()]);
    }
}

#[test]
fn a_deleted_class_is_gone() {
    let (mut lab, mut plugins) = start();
    plugins.reload(&mut lab, "Greeter", source(&[".class Greeter", ".class Helper"])).unwrap();
    plugins.reload(&mut lab, "Greeter", greeter("two")).unwrap();
    assert!(lab.load(plugins.latest, "Helper").is_err());
}

#[test]
fn a_failed_reload_keeps_the_working_version() {
    let (mut lab, mut plugins) = start();
    let working = plugins.reload(&mut lab, "Greeter", greeter("one")).unwrap();
    let broken = source(&[".class Greeter \n .super Nothing"]);
    assert!(plugins.reload(&mut lab, "Greeter", broken).is_err());
    assert_eq!(plugins.latest, working.loader());
}
