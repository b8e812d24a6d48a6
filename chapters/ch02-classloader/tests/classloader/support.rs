//! Classes to order, and HotSpot's opinion of them.

use std::fs;

use ch01_classfile::{ClassFile, assemble};
use ch02_classloader::ClassPath;
use ch02_classloader::lab::{Class, Lab, Loader, Source, Thrown};
use jdk_samples::{Classes, compile, jdk, run};

/// Assembles a class whose lines are separated by commas.
pub fn class(text: &str) -> Vec<u8> {
    assemble(&text.replace(", ", "\n")).unwrap_or_else(|error| panic!("{error} in {text}"))
}

pub fn source(classes: &[&str]) -> Source {
    Source::of(classes.iter().map(|text| class(text))).unwrap()
}

/// A lab, and a loader called `app` that holds these classes.
pub fn lab_with(classes: &[&str]) -> (Lab, Loader) {
    let mut lab = Lab::new().unwrap();
    let app = lab.parent_first("app", Loader::BOOT, source(classes));
    (lab, app)
}

/// A lab, and a loader called `app` that holds what javac wrote.
pub fn lab_on(classes: &Classes) -> (Lab, Loader) {
    let mut lab = Lab::new().unwrap();
    let path = Source::Path(ClassPath::new([classes.path()]).unwrap());
    let app = lab.parent_first("app", Loader::BOOT, path);
    (lab, app)
}

pub fn linked(lab: &mut Lab, loader: Loader, name: &str) -> Result<Class, Thrown> {
    let class = lab.load(loader, name)?;
    lab.link(&class).map(|()| class)
}

/// Class files for one fresh loader, each with its name. The first is the one to link.
pub type Case = Vec<(String, Vec<u8>)>;

pub fn case(files: impl IntoIterator<Item = Vec<u8>>) -> Case {
    let name = |bytes: &[u8]| ClassFile::parse(bytes).unwrap().name().unwrap().to_owned();
    files.into_iter().map(|bytes| (name(&bytes), bytes)).collect()
}

/// For each case, `ok`, or the exception's class and the first line of its message.
pub fn our_verdicts(cases: &[Case]) -> Vec<String> {
    let mut lab = Lab::new().unwrap();
    let verdict = |case: &Case| {
        let own = Source::Memory(case.iter().cloned().collect());
        let loader =
            lab.loader("app", move |lab, this, name| match own.find_class(lab, this, name)? {
                None => lab.ask(Loader::BOOT, name),
                found => Ok(found),
            });
        lab.take_log();
        let outcome = linked(&mut lab, loader, &case[0].0);
        outcome.map_or_else(|e| e.to_string().lines().next().unwrap().into(), |_| "ok".into())
    };
    cases.iter().map(verdict).collect()
}

/// The same, from HotSpot.
pub fn hotspot_verdicts(cases: &[Case]) -> Vec<String> {
    let mut batch = Vec::new();
    for case in cases {
        batch.push(case.len() as u8);
        for part in case.iter().flat_map(|(name, bytes)| [name.as_bytes(), bytes]) {
            batch.extend((part.len() as u32).to_be_bytes());
            batch.extend(part);
        }
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, batch).unwrap();
    let arguments = ["--add-modules=ALL-SYSTEM", "Judge", file.path().to_str().unwrap()];
    let verdicts = java(&compile(include_str!("Judge.java")), &arguments);
    assert_eq!(verdicts.len(), cases.len());
    verdicts
}

/// The lines that a program prints on HotSpot.
pub fn java(classes: &Classes, arguments: &[&str]) -> Vec<String> {
    let mut java = jdk().tool("java");
    java.args(["-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xmx1g", "-cp"]).arg(classes.path());
    java.current_dir(std::env::temp_dir()); // where it would leave a crash log
    run(java.args(arguments)).success().lines().map(String::from).collect()
}
