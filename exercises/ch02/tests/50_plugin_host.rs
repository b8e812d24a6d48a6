use super::Plugins;
use ch02_classloader::LoadedClass;
use exercises_ch02::plugins::{Export, Host, Import, Loader, Plugin, Unresolved};
use pretty_assertions::assert_eq;
use std::collections::HashMap;

type Site = exercises_ch02::site::Site<Plugins>;

/// A plugin from a description such as `shop; parent app; imports json 1 2; jar a/A a/B<a/A`, in which
/// `<` means "extends". Each class's source file says where it came from, as in `shop.1` for jar 1.
fn plugin(description: &str) -> Plugin {
    let mut parts = description.split("; ");
    let mut plugin = Plugin { name: parts.next().unwrap().into(), ..Plugin::default() };
    for part in parts {
        match part.split(' ').collect::<Vec<_>>()[..] {
            ["parent", name] => plugin.parent = Some(name.into()),
            ["imports", package, from, to] => {
                let versions = from.parse().unwrap()..=to.parse().unwrap();
                plugin.imports.push(Import { package: package.into(), versions });
            }
            ["exports", package, version, ref uses @ ..] => plugin.exports.push(Export {
                package: package.into(),
                version: version.parse().unwrap(),
                uses: uses.iter().skip(1).map(|&used| used.into()).collect(),
            }),
            ["jar", ref classes @ ..] => {
                let origin = format!("{}.{}", plugin.name, plugin.jars.len() + 1);
                plugin.jars.push(classes.iter().map(|class| assemble(class, &origin)).collect());
            }
            _ => panic!("what is `{part}`?"),
        }
    }
    plugin
}

fn assemble(class: &str, origin: &str) -> (String, Vec<u8>) {
    let (name, parent) = class.split_once('<').unwrap_or((class, "java/lang/Object"));
    let text = format!(".class public {name}\n.super {parent}\n.source {origin}");
    (name.into(), ch01_classfile::assemble(&text).unwrap())
}

fn install(site: &Site, description: &str) -> Result<(), Unresolved> {
    site.host.borrow_mut().install(plugin(description))
}

fn site(plugins: &[&str]) -> Site {
    let site = Site::default();
    for description in plugins {
        assert_eq!(install(&site, description), Ok(()), "{description}");
    }
    site
}

fn loader(site: &Site, plugin: &str) -> Loader {
    site.host.borrow().loader(plugin).unwrap_or_else(|| panic!("{plugin} has no loader"))
}

/// The jar that a name leads to from a plugin, or else the error.
fn origin(site: &mut Site, plugin: &str, name: &str) -> String {
    match site.load(loader(site, plugin), name) {
        Ok(class) => {
            let file = class.file().unwrap();
            file.attributes.source_file(&file.pool).unwrap().unwrap().into()
        }
        Err(thrown) => thrown.class.replace("java.lang.", ""),
    }
}

#[test]
fn the_parent_comes_first_and_then_each_jar() {
    let site = &mut site(&[
        "app; jar a/A java/lang/Void",
        "lib; parent app; jar a/A b/B",
        "shop; parent lib; jar a/A c/C; jar b/B c/C d/D",
    ]);
    let found = ["java/lang/Void", "a/A", "b/B", "c/C", "d/D"].map(|it| origin(site, "shop", it));
    assert_eq!(found, ["Void.java", "app.1", "lib.1", "shop.1", "shop.2"]);
    assert_eq!(origin(site, "lib", "c/C"), "NoClassDefFoundError");
}

#[test]
fn a_class_is_defined_once_by_the_loader_that_has_it() {
    let site =
        &mut site(&["app; jar a/A", "x; parent app; jar b/B<a/A", "y; parent app; jar b/B<a/A"]);
    let [x, y] = ["x", "y"].map(|plugin| site.load(loader(site, plugin), "b/B").unwrap());
    assert!(x != y, "each has its own B");
    assert!(x.superclass() == y.superclass(), "and they share A");
    assert!(x.superclass() == site.load(loader(site, "app"), "a/A").ok());
}

#[test]
fn a_parents_error_is_not_the_same_as_not_found() {
    let site = &mut site(&["app; jar a/A<a/A", "shop; parent app; jar a/A"]);
    assert_eq!(origin(site, "shop", "a/A"), "ClassCircularityError");
}

#[test]
fn a_plugin_needs_its_parent() {
    let site = site(&["app"]);
    assert_eq!(install(&site, "shop; parent lib"), Err(Unresolved));
    assert_eq!(site.host.borrow().loader("shop"), None);
}

// STAGE 2

#[test]
fn an_import_gets_the_highest_version_that_will_do() {
    let site = &mut site(&[
        "json2; exports json 2; jar json/Node",
        "json3; exports json 3; jar json/Node",
        "json1; exports json 1; jar json/Node",
        "again; exports json 3; jar json/Node",
        "old; imports json 1 2",
        "new; imports json 1 9",
        "exact; imports json 1 1",
        "json4; exports json 4; jar json/Node",
    ]);
    let found = ["old", "new", "exact"].map(|plugin| origin(site, plugin, "json/Node"));
    assert_eq!(found, ["json2.1", "json3.1", "json1.1"]);
    assert_eq!(install(site, "shop; imports json 1 9; imports json/io 1 9"), Err(Unresolved));
    assert_eq!(install(site, "shop; imports json 5 9"), Err(Unresolved));
    assert_eq!(site.host.borrow().loader("shop"), None);
}

#[test]
fn an_imported_package_comes_from_nowhere_else() {
    let site = &mut site(&[
        "app; jar json/Node json/Old",
        "lib; exports json 1; jar json/Node",
        "shop; parent app; imports json 1 1; jar json/Node json/Extra json/io/In",
        "till; parent shop",
    ]);
    let found =
        ["json/Node", "json/Old", "json/Extra", "json/io/In"].map(|it| origin(site, "shop", it));
    assert_eq!(found, ["lib.1", "NoClassDefFoundError", "NoClassDefFoundError", "shop.1"]);
    assert_eq!(origin(site, "till", "json/Node"), "lib.1");
}

#[test]
fn a_class_sees_the_world_through_its_own_loader() {
    let site = &mut site(&[
        "lib; exports json 1; exports xml 1; jar json/Node<inner/Base inner/Base xml/Tag",
        "shop; imports json 1 1",
    ]);
    let found = ["json/Node", "inner/Base", "xml/Tag"].map(|name| origin(site, "shop", name));
    assert_eq!(found, ["lib.1", "NoClassDefFoundError", "NoClassDefFoundError"]);
}

// STAGE 3

const JSONS: [&str; 2] =
    ["json1; exports json 1; jar json/Node", "json2; exports json 2; jar json/Node"];

/// A site with two versions of `json`, and these.
fn with_json(plugins: &[&str]) -> Site {
    site(&[&JSONS, plugins].concat())
}

#[test]
fn you_get_the_version_that_your_library_uses() {
    let site = &mut with_json(&[
        "web; imports json 1 1; exports web 1 uses json",
        "log; imports json 1 1; exports log 1",
        "a; imports web 1 1; imports json 1 2",
        "b; imports json 1 2; imports web 1 1",
        "c; imports json 1 2; imports log 1 1",
    ]);
    let found = ["a", "b", "c"].map(|plugin| origin(site, plugin, "json/Node"));
    assert_eq!(found, ["json1.1", "json1.1", "json2.1"]);
    assert_eq!(install(site, "d; imports json 2 2; imports web 1 1"), Err(Unresolved));
    assert_eq!(install(site, "e; exports json 3; imports web 1 1"), Err(Unresolved));
}

#[test]
fn earlier_imports_have_first_choice() {
    let site = &mut with_json(&[
        "web1; imports json 2 2; exports web 1 uses json; jar web/Page",
        "web2; imports json 1 1; exports web 2 uses json; jar web/Page",
        "a; imports web 1 2; imports json 1 2",
        "b; imports json 1 2; imports web 1 2",
        "c; imports web 1 2; imports json 2 2",
    ]);
    let found =
        ["a", "b", "c"].map(|it| ["web/Page", "json/Node"].map(|name| origin(site, it, name)));
    assert_eq!(found, [["web2.1", "json1.1"], ["web1.1", "json2.1"], ["web1.1", "json2.1"]]);
}

#[test]
fn uses_are_followed_as_far_as_they_go() {
    let site = &mut with_json(&[
        "http; imports json 1 1; exports http 1 uses url; exports url 1 uses http json",
        "web; imports http 1 1; exports web 1 uses http",
        "shop; imports json 1 2; imports web 1 1",
    ]);
    assert_eq!(origin(site, "shop", "json/Node"), "json1.1");
}

#[test]
fn a_package_that_you_never_name_may_differ() {
    with_json(&[
        "web; imports json 1 1; exports web 1 uses json",
        "mail; imports json 2 2; exports mail 1 uses json",
        "shop; imports web 1 1; imports mail 1 1",
    ]);
}

// STAGE 4

#[test]
fn an_update_reaches_all_who_depend_on_it_and_nobody_else() {
    let site = &mut site(&[
        "lib; exports json 2; jar json/Node",
        "web; imports json 1 9; exports web 1",
        "other; exports xml 1",
        "shop; imports xml 1 1; imports web 1 1",
        "till; parent shop",
    ]);
    let names = ["lib", "web", "other", "shop", "till"];
    let before = names.map(|name| loader(site, name));
    install(site, "lib; exports json 1; jar; jar json/Node").unwrap();
    let is_new = names.map(|name| !before.contains(&loader(site, name)));
    assert_eq!(is_new, [true, true, false, true, true]);
    assert_eq!(origin(site, "web", "json/Node"), "lib.2", "the old version is no longer on offer");
}

#[test]
fn old_loaders_go_on_as_they_were() {
    let site = &mut site(&["lib; exports json 1; jar json/Node", "web; imports json 1 9"]);
    let [lib, web] = ["lib", "web"].map(|name| loader(site, name));
    install(site, "lib; exports json 2; jar json/Other").unwrap();
    let class = site.load(web, "json/Node").expect("the old loader has lost a class");
    assert!(site.load(lib, "json/Node").ok() == Some(class));
    assert!(site.load(web, "json/Other").is_err());
}

#[test]
fn an_update_that_strands_a_plugin_changes_nothing() {
    let site = &mut site(&[
        "lib; exports json 1; jar json/Node",
        "easy; imports json 1 9",
        "fussy; imports json 1 1",
    ]);
    let names = ["lib", "easy", "fussy"];
    let before = names.map(|name| loader(site, name));
    assert_eq!(install(site, "lib; exports json 2; jar; jar json/Node"), Err(Unresolved));
    assert_eq!(install(site, "lib; parent easy"), Err(Unresolved));
    assert_eq!(names.map(|name| loader(site, name)), before);
    install(site, "late; imports json 1 9").unwrap();
    assert_eq!(origin(site, "late", "json/Node"), "lib.1");
}

/// A plugin whose jar is one package of a small shop, compiled with this version of `money`.
fn compiled(description: &str, package: &str, format: &str) -> Plugin {
    let money = format!(
        "package money; public class Price {{
            public int cents = 250; public static int made;
            public Price() {{ made++; }}
            public String toString() {{ return {format}; }}
        }}"
    );
    let menu = "package menu; public class Menu {
        public static money.Price mocha() { return new money.Price(); }
    }";
    let till = r#"package till; public class Till {
        public static String run() { return menu.Menu.mocha() + ", sale " + money.Price.made; }
    }"#;
    let files = [("money/Price.java", &*money), ("menu/Menu.java", menu), ("till/Till.java", till)];
    let classes = jdk_samples::compile_files(&files, &["-XDstringConcat=inline"]).unwrap();
    let names = classes.names().into_iter().filter(|name| name.starts_with(package));
    let jar: HashMap<_, _> = names.map(|name| (name.clone(), classes.bytes(&name))).collect();
    Plugin { jars: vec![jar], ..plugin(description) }
}

#[test]
fn java_runs_on_your_loaders_through_an_update() {
    let (cents, euros) = (r#"cents + " cents""#, r#"cents / 100 + " euros " + cents % 100"#);
    let plugins = [
        compiled("money; exports money 1", "money", cents),
        compiled("menu; imports money 1 2; exports menu 1 uses money", "menu", cents),
        compiled("rival; exports money 3", "money", euros),
        compiled("till; imports money 1 3; imports menu 1 1", "till", cents),
    ];
    let update = compiled("money; exports money 2", "money", euros);
    exercises_ch02::site::on_a_real_vm::<Plugins>(|host, run| {
        plugins.into_iter().for_each(|plugin| host.borrow_mut().install(plugin).unwrap());
        let old = host.borrow().loader("till").unwrap();
        assert_eq!(run(old, "till/Till"), "250 cents, sale 1");
        host.borrow_mut().install(update).unwrap();
        let new = host.borrow().loader("till").unwrap();
        assert_eq!(run(new, "till/Till"), "2 euros 50, sale 1");
        assert_eq!(run(old, "till/Till"), "250 cents, sale 2");
    });
}
