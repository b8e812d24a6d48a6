use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::{Span, run};
use ch01_classfile::instruction::Condition::{Eq, Ge, Gt, Le, Lt, Ne};
use ch01_classfile::instruction::Operator::{self, *};
use ch01_classfile::{BasicType, Kind};
use ch04_interpreter::threaded::evaluate;
use ch11_jit::ir::{Graph, Op, Order, Place};
use exercises_ch11::sketch::Sketch;
use exercises_ch11::{graph_of, on, ops, vm, with_pass};
use pretty_assertions::assert_eq;

const MIN: i32 = i32::MIN;
const MAX: i32 = i32::MAX;

#[track_caller]
fn gives(left: [i32; 2], operator: Operator, right: [i32; 2], wanted: [i32; 2]) {
    let [left, right, wanted] = [left, right, wanted].map(|[min, max]| Span { min, max });
    assert_eq!(left.apply(operator, right), wanted, "{left:?} {operator:?} {right:?}");
}

#[test]
fn sums_and_products_are_exact_unless_they_may_overflow() {
    gives([1, 5], Add, [-10, 20], [-9, 25]);
    gives([1, 5], Sub, [-10, 20], [-19, 15]);
    gives([-3, 2], Mul, [-7, 5], [-15, 21]);
    gives([0, MAX - 1], Add, [1, 1], [1, MAX]);
    gives([0, MAX], Add, [1, 1], [MIN, MAX]);
}

#[test]
fn a_mask_that_is_not_negative_is_a_limit() {
    gives([MIN, MAX], And, [255, 255], [0, 255]);
    gives([0, 15], And, [MIN, MAX], [0, 15]);
    gives([0, 15], And, [0, 1000], [0, 15]);
}

#[test]
fn a_constant_shift_or_a_positive_divisor_narrows() {
    gives([MIN, MAX], Ushr, [24, 24], [0, 255]);
    gives([16, 100], Ushr, [4, 4], [1, 6]);
    gives([-100, 100], Shr, [36, 36], [-7, 6]);
    gives([-100, 35], Div, [10, 10], [-10, 3]);
    gives([0, MAX], Rem, [10, 10], [0, 9]);
    gives([MIN, MAX], Rem, [10, 10], [-9, 9]);
}

#[test]
fn no_result_is_ever_outside_its_span() {
    let points = [MIN, MIN + 1, -65_536, -33, -2, -1, 0, 1, 2, 7, 31, 32, 33, 65_536, MAX - 1, MAX];
    let runs = || (0..16).flat_map(|first| (first..16).map(move |last| first..=last));
    let span = |it: &[i32]| Span { min: it[0], max: it[it.len() - 1] };
    for operator in [Add, Sub, Mul, Div, Rem, Shl, Shr, Ushr, And, Or, Xor] {
        for (xs, ys) in runs().flat_map(|xs| runs().map(move |ys| (xs.clone(), ys))) {
            let (xs, ys) = (&points[xs], &points[ys]);
            let result = span(xs).apply(operator, span(ys));
            for (x, y) in xs.iter().flat_map(|&x| ys.iter().map(move |&y| (x, y))) {
                let value = evaluate::binary(operator, Kind::Int, x as u64, y as u64);
                let is_inside = |it| (result.min..=result.max).contains(&(it as i32));
                assert!(value.is_none_or(is_inside), "{x} {operator:?} {y} is not in {result:?}");
            }
        }
    }
}

// STAGE 2

#[test]
fn a_comparison_with_one_possible_answer_becomes_that_answer() {
    Sketch::check(run, |s| {
        let x = s.unknown(Kind::Int);
        let digit = s.binary(x, And, 7);
        let large = s.binary(digit, Add, 10);
        s.expect_span(large, 10, 17);
        for (condition, answer) in [(Lt, true), (Ge, false), (Eq, false), (Ne, true)] {
            let comparison = s.test(digit, condition, large);
            s.expect(comparison, Some(answer));
        }
        for (end, answer) in [(9, Some(false)), (10, None), (17, None), (18, Some(false))] {
            let comparison = s.test(large, Eq, end);
            s.expect(comparison, answer);
        }
    });
}

#[test]
fn types_and_lengths_have_their_limits() {
    Sketch::check(run, |s| {
        let (array, x) = (s.unknown(Kind::Reference), s.unknown(Kind::Int));
        let length = s.node(Op::Length, Kind::Int, &[array]);
        s.expect_span(length, 0, MAX);
        use BasicType::{Byte, Char, Short};
        for (ty, min, max) in [(Byte, -128, 127), (Char, 0, 65_535), (Short, -32_768, 32_767)] {
            let element =
                s.node(Op::Load(Place::Element(ty), Order::Plain), Kind::Int, &[array, x]);
            s.expect_span(element, min, max);
            let cast = s.node(Op::Convert(ty), Kind::Int, &[x]);
            s.expect_span(cast, min, max);
        }
    });
}

#[test]
fn a_range_check_is_unsigned() {
    Sketch::check(run, |s| {
        let x = s.unknown(Kind::Int);
        let (byte, signed) = (s.binary(x, And, 255), s.binary(x, Rem, 10));
        for (index, length, answer) in
            [(byte, 256, Some(true)), (byte, 255, None), (signed, 10, None)]
        {
            let check = s.below(index, length);
            s.expect(check, answer);
        }
        // Signed, this would always be false. A negative length is a huge one.
        let large = s.binary(byte, Add, 10);
        let check = s.below(large, signed);
        s.expect(check, None);
    });
}

#[test]
fn other_kinds_are_not_taken_for_ints() {
    Sketch::check(run, |s| {
        for kind in [Kind::Long, Kind::Float] {
            let (x, limit) = (s.unknown(kind), s.constant(kind, MAX.into()));
            let comparison = s.test(x, Le, limit);
            s.expect(comparison, None);
        }
    });
}

// STAGE 3

#[test]
fn a_guard_teaches_what_comes_after_it() {
    Sketch::check(run, |s| {
        let x = s.unknown(Kind::Int);
        let (is_negative, is_small) = (s.test(x, Lt, 0), s.test(100, Gt, x));
        s.expect_span(x, MIN, MAX);
        s.guard(is_negative, false);
        s.guard(is_small, true);
        s.expect_span(x, 0, 99);
        let next = s.binary(x, Add, 1);
        s.expect_span(next, 1, 100);
    });
}

#[test]
fn a_limit_that_is_a_span_teaches_only_its_far_end() {
    Sketch::check(run, |s| {
        let [x, y, z] = [(); 3].map(|()| s.unknown(Kind::Int));
        let digit = s.binary(z, And, 7);
        let (is_under, is_over) = (s.test(x, Lt, digit), s.test(y, Gt, digit));
        [is_under, is_over].into_iter().for_each(|it| s.guard(it, true));
        s.expect_span(x, MIN, 6);
        s.expect_span(y, 1, MAX);
    });
}

#[test]
fn a_range_check_that_has_passed_teaches_both_ends() {
    Sketch::check(run, |s| {
        let [x, y, z, any] = [(); 4].map(|()| s.unknown(Kind::Int));
        let checks = [(s.below(x, 10), true), (s.below(y, any), true), (s.below(z, 10), false)];
        checks.into_iter().for_each(|(check, truth)| s.guard(check, truth));
        s.expect_span(x, 0, 9);
        // A negative `any` is a huge one, and a negative `z` fails the check.
        for value in [y, z] {
            let is_negative = s.test(value, Lt, 0);
            s.expect(is_negative, None);
        }
    });
}

#[test]
fn each_side_of_a_branch_knows_its_own_half_until_they_meet() {
    Sketch::check(run, |s| {
        let x = s.unknown(Kind::Int);
        let (meeting, [clamped]) = s.block();
        let is_small = s.test(x, Le, 50);
        let otherwise = s.branch(is_small);
        s.expect_span(x, MIN, 50);
        s.jump(meeting, &[x], otherwise);
        s.expect_span(x, 51, MAX);
        s.jump(meeting, &[60], meeting);
        s.expect_span(x, MIN, MAX);
        s.expect_span(clamped, MIN, 60);
    });
}

#[test]
fn being_equal_teaches_more_than_being_different() {
    Sketch::check(run, |s| {
        let [x, y, z] = [(); 3].map(|()| s.unknown(Kind::Int));
        let digit = s.binary(z, And, 7);
        let (same, different) = (s.test(x, Eq, digit), s.test(y, Ne, digit));
        [same, different].into_iter().for_each(|it| s.guard(it, true));
        s.expect_span(x, 0, 7);
        s.expect_span(y, MIN, MAX);
    });
}

#[test]
fn a_loop_is_not_judged_by_its_first_round() {
    Sketch::check(run, |s| {
        let (header, [i]) = s.block();
        s.jump(header, &[0], header);
        s.expect_span(i, MIN, MAX);
        let next = s.binary(i, Add, 1);
        s.jump(header, &[next], header);
    });
}

// STAGE 4

#[test]
fn a_counter_stays_between_its_start_and_its_limit() {
    for (start, condition, limit, stride, [min, max]) in
        [(0, Lt, 2_000_000_000, 1, [0, 1_999_999_999]), (255, Ge, 0, -1, [0, 255])]
    {
        Sketch::check(run, |s| {
            let (header, [i]) = s.block();
            s.jump(header, &[start], header);
            let goes_on = s.test(i, condition, limit);
            let after = s.branch(goes_on);
            s.expect_span(i, min, max);
            let next = s.binary(i, Add, stride);
            s.jump(header, &[next], after);
        });
    }
}

#[test]
fn a_counter_that_may_wrap_round_may_be_negative() {
    for (stride, answer) in [(1, Some(false)), (2, None)] {
        Sketch::check(run, |s| {
            let (limit, (header, [i])) = (s.unknown(Kind::Int), s.block());
            s.jump(header, &[0], header);
            let goes_on = s.test(i, Lt, limit);
            let after = s.branch(goes_on);
            let is_negative = s.test(i, Lt, 0);
            s.expect(is_negative, answer);
            let next = s.binary(i, Add, stride);
            s.jump(header, &[next], after);
        });
    }
}

#[test]
fn bad_news_may_take_several_rounds_to_arrive() {
    Sketch::check(run, |s| {
        let (x, (header, [a, b, c, d])) = (s.unknown(Kind::Int), s.block());
        s.jump(header, &[0; 4], header);
        s.expect_span(d, MIN, MAX);
        s.jump(header, &[x, a, b, c], header);
    });
}

#[test]
fn parameters_change_all_at_once() {
    Sketch::check(run, |s| {
        let (x, (header, [a, b])) = (s.unknown(Kind::Int), s.block());
        s.jump(header, &[0, 0], header);
        s.expect_span(b, MIN, 0);
        let (zero, is_negative) = (s.constant(Kind::Int, 0), s.test(x, Lt, 0));
        let other = s.branch(is_negative);
        s.jump(header, &[x, zero], other);
        s.jump(header, &[zero, a], header);
    });
}

#[test]
fn an_inner_loop_does_not_forget_the_outer_counter() {
    Sketch::check(run, |s| {
        let ((outer, [i]), (inner, [j])) = (s.block(), s.block());
        s.jump(outer, &[0], outer);
        let has_row = s.test(i, Lt, 8);
        let done = s.branch(has_row);
        s.jump(inner, &[0], inner);
        let has_column = s.test(j, Lt, 8);
        let row_done = s.branch(has_column);
        let row = s.binary(i, Mul, 8);
        let square = s.binary(row, Add, j);
        s.expect_span(square, 0, 63);
        let next = s.binary(j, Add, 1);
        s.jump(inner, &[next], row_done);
        let next = s.binary(i, Add, 1);
        s.jump(outer, &[next], done);
    });
}

// STAGE 5

const JAVA: &str = "class Main {
    static final int[] WEIGHTS = new java.util.Random(1).ints(16).toArray();

    static int unsigned(int x) { int half = x >>> 1; return WEIGHTS[half % 16] + half / 8; }
    static int signed(int x) { return x % 16 * 1000 + x / 8; }
    static int decimal(int x) { return (x & 0xFFFF) % 10 + (x & 0xFFFF) / 10 + (x & 0xFFFF) / -8; }
    static int wide(int x) { return (int) ((long) x % 16); }
    static int lookUp(int x) { return WEIGHTS[x % 16]; }
    static void warm(int round) {
        unsigned(round); signed(round); decimal(round); wide(round); lookUp(round);
    }

    static int library(int seed) {
        var random = new java.util.Random(seed);
        int[] numbers = new int[200];
        for (int i = 0; i < numbers.length; i++) numbers[i] = random.nextInt() >> i;
        java.util.Arrays.sort(numbers);
        var text = new StringBuilder();
        for (int number : numbers) text.append(number).append(Integer.toHexString(number));
        return java.util.Base64.getEncoder().encodeToString(text.toString().getBytes()).hashCode();
    }
}";

#[test]
fn what_is_not_negative_is_divided_by_shifting() {
    on(
        || with_pass(vm(""), run, "select"),
        JAVA,
        |mut main| {
            let methods = ["unsigned", "signed", "decimal", "wide"];
            let answers = |main: &mut exercises_ch11::Main| {
                let arguments = [MIN, -17, -1, 0, 23, MAX];
                methods.map(|name| arguments.map(|x| main.call(name, &[x.into()]).get::<i32>()))
            };
            let interpreted = answers(&mut main);
            main.warm_up();
            let graph = graph_of("unsigned");
            let is_slow = |op: &Op| matches!(op, Op::Binary(Div | Rem) | Op::Below);
            assert!(!ops(&graph).iter().any(is_slow), "it still divides or checks:\n{graph}");
            assert_eq!(answers(&mut main), interpreted, "for {methods:?}");
            let outcome = main.attempt("lookUp", &[(-3).into()]);
            assert!(outcome.is_err_and(|it| it.contains("ArrayIndexOutOfBounds")));
        },
    );
}

#[test]
fn the_library_gives_the_same_answers_when_your_pass_compiles_it() {
    static GRAPHS: AtomicUsize = AtomicUsize::new(0);
    fn counted(graph: &mut Graph) {
        GRAPHS.fetch_add(1, Relaxed);
        run(graph);
    }
    on(
        || with_pass(vm("CompileCommand=compileonly,java.*::*"), counted, "select"),
        JAVA,
        |mut main| {
            let mut answers =
                || [1, 2, 3].map(|it| main.call("library", &[it.into()]).get::<i32>());
            let (first, before) = (answers(), GRAPHS.load(Relaxed));
            (0..60).for_each(|_| assert_eq!(answers(), first));
            assert!(GRAPHS.load(Relaxed) >= before + 5, "the library was not compiled");
        },
    );
}
