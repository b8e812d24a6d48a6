//! The JDK's own classes all load and verify, by either algorithm.

use ch02_classloader::lab::{Lab, Loader, Thrown};
use ch02_classloader::verify::{Algorithm, verify_by};

fn check(lab: &mut Lab, name: &str) -> Result<(), Thrown> {
    let class = lab.load(Loader::BOOT, name)?;
    lab.link(&class)?;
    let file = class.file().unwrap();
    ch02_classloader::verify(lab, &class, &file)?;
    verify_by(lab, &class, &file, Algorithm::Infer, None)
}

#[test]
fn the_class_library_verifies() {
    let mut lab = Lab::new().unwrap();
    let mut names: Vec<_> = lab.image().classes().map(|class| class.name).collect();
    assert!(names.len() > 5000);
    if !jdk_samples::full() {
        fastrand::Rng::with_seed(2).shuffle(&mut names);
        names.truncate(1000);
    }
    let failures: Vec<_> = (names.iter())
        .filter_map(|name| check(&mut lab, name).err().map(|error| format!("{name}: {error}")))
        .collect();
    assert!(failures.is_empty(), "{} failed:\n{}", failures.len(), failures.join("\n"));
}
