use super::*;
use exercises_ch11::{graph_of, on, vm};
use pretty_assertions::assert_eq;

const JAVA: &str = "class Main {
    static int sum(int[] a) {
        int sum = 0;
        for (int i = 0; i < a.length; i++)
            sum += a[i];
        return sum;
    }
    static int histogram(int[] a, int[] counts) {
        for (int i = 0; i < a.length; i++)
            counts[a[i]]++;
        return counts[7];
    }
    static int lengths(int[][] rows) {
        int sum = 0;
        for (int[] row : rows)
            sum += 100 / row.length;
        return sum;
    }
    static int follow(int[] links, int at) {
        return links[at];
    }
    static int walk(int[] links) {
        int at = 0;
        for (int i = 0; i < links.length; i++)
            for (int j = 0; j < i; j++)
                at = follow(links, at);
        return at;
    }
    static void warm(int round) {
        int[] a = {1, 2, 3, 0};
        sum(a); histogram(a, new int[8]); lengths(new int[][] {a, a, a}); walk(a);
    }
}";

/// Compiles a method with these flags, and checks the text of the lines that are reported.
fn reports(method: &'static str, flags: &str, expected: &'static [&str]) {
    let test = move |mut main: exercises_ch11::Main| {
        main.warm_up();
        let graph = graph_of(method);
        let text = |line| JAVA.lines().nth(usize::from(line) - 1).unwrap_or("").trim();
        let lines: Vec<_> = checks_left(&graph).into_iter().map(text).collect();
        assert_eq!(lines, expected, "in\n{graph:#}");
    };
    on(|| vm(flags), JAVA, test);
}

#[test]
fn a_counted_loop_has_none() {
    reports("sum", "", &[]);
}

#[test]
fn it_has_one_if_the_pass_is_turned_off() {
    reports("sum", "RangeCheckElimination=false", &["sum += a[i];"]);
}

#[test]
fn a_check_after_the_loop_does_not_count() {
    reports("histogram", "", &["counts[a[i]]++;"]);
}

#[test]
fn nor_do_checks_for_null_and_zero() {
    reports("lengths", "", &[]);
}

#[test]
fn an_inlined_check_is_on_its_own_line() {
    reports("walk", "", &["return links[at];"]);
}
