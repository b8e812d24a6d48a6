//! The tables select the method that HotSpot runs.

use std::fs;

use ch02_classloader::dispatch::{self, Outcome};
use ch02_classloader::lab::{Class, Lab, Loader, Method, Source};
use ch02_classloader::{LoadedClass, Member};
use fastrand::Rng;
use pretty_assertions::assert_eq;

use crate::support::{case, class, java, lab_with, linked, source};

/// What `invokevirtual` or `invokeinterface` of `named.f` reaches on a `receiver`.
fn select(named: &Class, receiver: &Class) -> Option<(Method, Outcome)> {
    let find =
        if named.is_interface() { dispatch::find_interface_method } else { dispatch::find_method };
    let method = find(named, "f", "()Ljava/lang/String;")?;
    let owner = method.class();
    let position = owner.methods().position(|other| other == method).unwrap();
    if named.is_interface() {
        let tables = dispatch::itables(receiver).tables;
        return tables.iter().find(|table| table.interface == owner)?.methods[position].clone();
    }
    let index = match owner.is_interface() {
        true => dispatch::interface_slot(named, &method),
        false => dispatch::vtable(&owner).unwrap().method_slots[position],
    };
    let slot = receiver.vtable().nth(index? as usize)?;
    Some((slot.method, slot.outcome))
}

/// Three interfaces and four classes in two packages, any of which may declare `f`. Each also has
/// a static `call`, which calls `f` through that type.
fn family(rng: &mut Rng, id: usize) -> Vec<Vec<u8>> {
    let names: Vec<_> = (0..7).map(|i| format!("p{}/T{id}x{i}", rng.u8(..2))).collect();
    // HotSpot 17 crashes on some mixtures of interface methods and package-private ones.
    let (reach, narrowest) = if rng.bool() { (3, "public") } else { (0, "") };
    let define = |(i, name): (usize, &String)| {
        let is_interface = i < 3;
        let mut text = format!(
            "{} public {name}, .version 55",
            if is_interface { ".interface" } else { ".class" }
        );
        if i > 3 {
            text += &format!(", .super {}", names[i - 1]);
        }
        if !is_interface {
            text += ", .constructor";
        }
        for interface in names[..i.min(reach)].iter().filter(|_| rng.u8(..3) == 0) {
            text += &format!(", .implements {interface}");
        }
        let flags: &[&str] = if is_interface {
            &["public", "public", "public abstract"]
        } else {
            &["public", "protected", narrowest, narrowest]
        };
        if let Some(flags) = flags.get(rng.usize(..flags.len() * 2)) {
            let body = if flags.contains("abstract") {
                "".into()
            } else {
                format!("ldc \"{name}\", areturn, ")
            };
            text += &format!(", .method {flags} f()Ljava/lang/String;, {body}.end method");
        }
        let invoke = if is_interface { "invokeinterface" } else { "invokevirtual" };
        class(&format!(
            "{text}, .method public static call(L{name};)Ljava/lang/String;, aload_0, \
             {invoke} {name}/f()Ljava/lang/String;, areturn, .end method"
        ))
    };
    names.iter().enumerate().map(define).collect()
}

const CALLER: &str = r#"
    class Caller {
        public static void main(String[] args) throws Exception {
            var folder = new java.io.File(args[0]);
            var loader = new java.net.URLClassLoader(new java.net.URL[] {folder.toURI().toURL()});
            for (String line : java.nio.file.Files.readAllLines(folder.toPath().resolve("calls"))) {
                String[] names = line.replace('/', '.').split(" ");
                Class<?> named = loader.loadClass(names[0]);
                Object receiver = loader.loadClass(names[1]).getConstructor().newInstance();
                try {
                    System.out.println(line + " " + named.getMethod("call", named).invoke(null, receiver));
                } catch (java.lang.reflect.InvocationTargetException e) {
                    boolean access = e.getCause() instanceof IllegalAccessError;
                    System.out.println(line + (access ? " not public" : " no single method"));
                }
            }
        }
    }"#;

#[test]
fn random_hierarchies_dispatch_as_on_hotspot() {
    let (rng, folder) = (&mut Rng::with_seed(5), tempfile::tempdir().unwrap());
    let (mut lab, mut calls, mut ours) = (Lab::new().unwrap(), String::new(), Vec::new());
    for id in 0..if jdk_samples::full() { 2000 } else { 250 } {
        let files = case(family(rng, id));
        let app =
            lab.parent_first("app", Loader::BOOT, Source::Memory(files.iter().cloned().collect()));
        let mut classes = Vec::new();
        for (name, bytes) in &files {
            fs::create_dir_all(folder.path().join(&name[..2])).unwrap();
            fs::write(folder.path().join(format!("{name}.class")), bytes).unwrap();
            classes.push(linked(&mut lab, app, name).unwrap());
        }
        for receiver in &classes[3..] {
            for named in receiver.ancestry().chain(receiver.all_interfaces()) {
                let Some((method, outcome)) = select(&named, receiver) else { continue };
                // An inherited method that is out of reach fails earlier, in resolution.
                let resolved = dispatch::find_method(&named, "f", method.descriptor()).unwrap();
                if resolved.access().is_empty() && !resolved.class().same_runtime_package(&named) {
                    continue;
                }
                let call = format!("{} {}", named.name(), receiver.name());
                calls += &format!("{call}\n");
                ours.push(match outcome {
                    Outcome::Run => format!("{call} {}", method.class().name()),
                    Outcome::NotPublic => format!("{call} not public"),
                    Outcome::Abstract | Outcome::Conflict => format!("{call} no single method"),
                });
            }
        }
    }
    fs::write(folder.path().join("calls"), calls).unwrap();
    let theirs = java(&jdk_samples::compile(CALLER), &["Caller", folder.path().to_str().unwrap()]);
    assert!(ours.len() > 1000 && ours.len() == theirs.len());
    let different: Vec<_> = ours.iter().zip(&theirs).filter(|(a, b)| a != b).collect();
    assert_eq!(different, []);
}

const F: &str = "f()Ljava/lang/String;, aconst_null, areturn, .end method";

#[test]
fn two_defaults_conflict_and_none_is_abstract() {
    let interface = |name: &str| format!(".interface {name}, .version 52, .method public {F}");
    let (mut lab, app) = lab_with(&[
        &interface("I"),
        &interface("J"),
        ".interface K, .implements I, .method public abstract f()Ljava/lang/String;, .end method",
        ".class Both, .implements I J",
        ".class Neither, .implements K",
    ]);
    let [i, both, neither] = ["I", "Both", "Neither"].map(|name| lab.load(app, name).unwrap());
    for (receiver, outcome) in [(both, Outcome::Conflict), (neither, Outcome::Abstract)] {
        assert_eq!(select(&i, &receiver).unwrap().1, outcome);
        assert_eq!(select(&receiver, &receiver).unwrap().1, outcome);
    }
}

#[test]
fn a_package_private_method_is_not_overridden_from_another_loader() {
    let (mut lab, app) = lab_with(&[&format!(".class public A, .method {F}")]);
    let child =
        lab.parent_first("child", app, source(&[&format!(".class B, .super A, .method {F}")]));
    let [a, b] = ["A", "B"].map(|name| lab.load(child, name).unwrap());
    assert_eq!(select(&a, &b).unwrap().0.class(), a);
    assert_eq!(select(&b, &b).unwrap().0.class(), b);
}

#[test]
fn a_field_is_sought_in_interfaces_before_the_superclass() {
    let (mut lab, app) = lab_with(&[
        ".class A, .field static x I",
        ".interface I, .field public static final x I",
        ".class B, .super A, .implements I",
    ]);
    let b = lab.load(app, "B").unwrap();
    assert_eq!(dispatch::find_field(&b, "x", "I").unwrap().class().name(), "I");
    assert_eq!(dispatch::find_field(&b, "x", "J"), None);
}
