use super::*;
use ch03_runtime::Value;
use exercises_ch11::{Main, graph_of, on, ops, vm, with_pass};
use pretty_assertions::assert_eq;

const JAVA: &str = "class Main {
    static int intLessItself(int x, int y) { return x - x + y; }
    static double lessItself(double x, double y) { return x - x; }
    static double plusZero(double x, double y) { return x + 0.0; }
    static double plusMinusZero(double x, double y) { return x + -0.0; }
    static double quarter(double x, double y) { return x / 4; }
    static double minusTwice(double x, double y) { return x / -0.5; }
    static double tenth(double x, double y) { return x / 10; }
    static double overTiny(double x, double y) { return x / Double.MIN_VALUE; }
    static boolean intIsBefore(int x, int y) { return x - y < 0; }
    static boolean isBefore(double x, double y) { return x - y < 0; }

    static void warm(int round) {
        int x = round % 3, y = 1;
        intLessItself(x, y); lessItself(x, y); plusZero(x, y); plusMinusZero(x, y);
        quarter(x, y); minusTwice(x, y); tenth(x, y); overTiny(x, y);
        intIsBefore(x, y); isBefore(x, y);
    }
}";

const INTS: [i32; 5] = [0, 1, -1, i32::MIN, i32::MAX];
const DOUBLES: [f64; 9] =
    [0.0, -0.0, 3.0, -7.0, 5e-324, f64::MAX, f64::MIN, f64::INFINITY, f64::NAN];

/// What a method gives for every pair of awkward values. As text, NaN is NaN and -0.0 is not 0.0.
fn answers(main: &mut Main, method: &str) -> Vec<String> {
    let values = match method.starts_with("int") {
        true => INTS.map(Value::from).to_vec(),
        false => DOUBLES.map(Value::from).to_vec(),
    };
    let pairs = values.iter().flat_map(|&x| values.iter().map(move |&y| [x, y]));
    pairs.map(|pair| format!("{method}{pair:?} = {:?}", main.call(method, &pair))).collect()
}

/// Checks that tier 4 agrees with the interpreter about all these methods, and that those in
/// `improved` have lost their `operator`.
fn check(operator: Operator, improved: &'static [&str], others: &'static [&str]) {
    let test = move |mut main: Main| {
        let all = |main: &mut Main| -> Vec<String> {
            improved.iter().chain(others).flat_map(|method| answers(main, method)).collect()
        };
        let interpreted = all(&mut main);
        main.warm_up();
        for (compiled, interpreted) in all(&mut main).iter().zip(&interpreted) {
            assert_eq!(compiled, interpreted, "tier 4 disagrees with the interpreter");
        }
        for method in improved {
            let graph = graph_of(method);
            assert!(!ops(&graph).contains(&Op::Binary(operator)), "{method} is still\n{graph}");
        }
    };
    on(|| with_pass(vm(""), run, "select"), JAVA, test);
}

#[test]
fn a_number_less_itself() {
    check(Operator::Sub, &["intLessItself"], &["lessItself"]);
}

#[test]
fn adding_zero() {
    check(Operator::Add, &["plusMinusZero"], &["plusZero"]);
}

#[test]
fn dividing_by_a_constant() {
    check(Operator::Div, &["quarter", "minusTwice"], &["tenth", "overTiny"]);
}

#[test]
fn comparing_a_difference_with_zero() {
    check(Operator::Sub, &["isBefore"], &["intIsBefore"]);
}
