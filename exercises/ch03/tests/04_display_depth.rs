use super::*;
use exercises_ch03::on_vm;
use pretty_assertions::assert_eq;

fn load(t: &mut Thread, names: &[&str]) -> Result<Vec<ClassRef>> {
    names.iter().map(|name| t.boot_class(&format!("java/lang/{name}"))).collect()
}

#[test]
fn a_class_needs_a_place_for_itself_and_each_superclass() {
    on_vm(|t| {
        assert_eq!(display_size_for(&load(t, &["Object"])?, 100), 1);
        assert_eq!(display_size_for(&load(t, &["Integer"])?, 100), 3);
        Ok(())
    });
}

#[test]
fn at_least_means_rounding_up() {
    on_vm(|t| {
        let classes = load(t, &["NumberFormatException", "String", "Integer"])?;
        let sizes = [0, 33, 34, 66, 67].map(|percent| display_size_for(&classes, percent));
        assert_eq!(sizes, [0, 2, 3, 3, 6]);
        Ok(())
    });
}

#[test]
fn interfaces_do_not_count() {
    on_vm(|t| {
        assert_eq!(display_size_for(&load(t, &["Runnable", "Iterable", "Integer"])?, 50), 3);
        assert_eq!(display_size_for(&load(t, &["Runnable"])?, 100), 0);
        Ok(())
    });
}

fn survey(t: &mut Thread) -> Result<[usize; 4]> {
    let found = t.vm.image.classes().filter(|it| it.module == "java.base");
    let names: Vec<_> = found.map(|it| it.name).filter(|it| it != "module-info").collect();
    let classes = names.iter().map(|name| t.boot_class(name)).collect::<Result<Vec<_>>>()?;
    Ok([50, 90, 99, 100].map(|percent| display_size_for(&classes, percent)))
}

#[test]
fn eight_places_serve_nearly_all_of_java_base() {
    let output = jdk_samples::isolated_output(|| {
        let sizes = ch03_runtime::lab::run(ch03_runtime::vm(), survey).unwrap();
        println!("50, 90, 99 and 100 per cent of java.base need {sizes:?}");
        assert!(sizes.is_sorted() && sizes[0] <= 3 && (5..=8).contains(&sizes[2]), "{sizes:?}");
    });
    print!("{}", output.success());
}
