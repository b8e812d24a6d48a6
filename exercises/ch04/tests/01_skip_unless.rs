use super::*;
use ch01_classfile::ClassFile;
use ch04_interpreter::stack_machine::StackMachine;
use ch04_interpreter::stack_machine::Value::{Double, Int, Unused};
use exercises_ch04::method;
use pretty_assertions::assert_eq;

/// The operators for which the body runs.
fn true_of(a: f64, b: f64) -> Vec<&'static str> {
    let runs = |operator: &&str| {
        let [compare, branch] = skip_unless(operator);
        let code = format!(
            "dload_0; dload_2; {compare}; {branch} skip; iconst_1; ireturn; skip: iconst_0; ireturn"
        );
        let bytes = method("(DD)I", &code);
        let class = ClassFile::parse(&bytes).unwrap();
        let arguments = [Double(a), Unused, Double(b), Unused];
        StackMachine::new(&class, ("f", "(DD)I"), &arguments).unwrap().run().unwrap()
            == Some(Int(1))
    };
    ["<", "<=", ">", ">=", "==", "!="].into_iter().filter(runs).collect()
}

#[test]
fn ordinary_numbers_compare_as_usual() {
    assert_eq!(true_of(1.0, 2.0), ["<", "<=", "!="]);
    assert_eq!(true_of(2.0, 1.0), [">", ">=", "!="]);
    assert_eq!(true_of(0.0, -0.0), ["<=", ">=", "=="]);
}

#[test]
fn nan_is_only_ever_unequal() {
    for (a, b) in [(f64::NAN, 1.0), (1.0, f64::NAN), (f64::NAN, f64::NAN)] {
        assert_eq!(true_of(a, b), ["!="], "for {a} and {b}");
    }
}
