use super::*;
use exercises_ch11::{Main, graph_of, on, ops, vm, with_pass};
use pretty_assertions::assert_eq;

const JAVA: &str = r#"class Main {
    int total, count;
    volatile int shared;
    static Main one = new Main(), two = new Main();
    static int[] cells = new int[2];
    static final sun.misc.Unsafe UNSAFE;
    static final long TOTAL;
    static {
        try {
            var field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
            field.setAccessible(true);
            UNSAFE = (sun.misc.Unsafe) field.get(null);
            TOTAL = UNSAFE.objectFieldOffset(Main.class.getDeclaredField("total"));
        } catch (ReflectiveOperationException e) { throw new AssertionError(e); }
    }

    void twice(int n) { total += n; count += 1; total += n; }
    static void element(int[] cells, int i) { cells[i] = 1; cells[i] += 2; }
    void bothArms(int n) { total = -1; if (n % 2 == 0) total = n; else total = count + n; }
    void oneArm(int n) { total = -1; if (n % 2 == 0) total = n; }

    void divide(int n) { total = -1; total = 100 / n; }
    void rarely(int n) { total = -1; if (n < 0) return; total = n; }
    int peek() { return total; }
    int call(int n) { total = n; int seen = peek(); total = 0; return seen; }
    int alias(Main other, int n) {
        other.count = 0; total = n; int seen = other.total; total = 0; return seen;
    }
    int raw(int n) { total = n; int seen = UNSAFE.getInt(this, TOTAL); total = 0; return seen; }
    void apart(Main other, int n) { other.count = 0; total = n; other.total = 0; }
    static void indices(int[] cells, int i, int j) {
        int sum = cells[i] + cells[j]; cells[i] = sum + 1; cells[j] = 0;
    }

    void publish(int n) { total = n; shared = 1; total = 0; }
    void pulse() { shared = 1; shared = 0; }

    static int tryTwice(int n) { one.total = 1; one.twice(n); return one.total; }
    static int tryElement(int n) { element(cells, n); return cells[n]; }
    static int tryBothArms(int n) { one.count = 10; one.bothArms(n); return one.total; }
    static int tryOneArm(int n) { one.total = 0; one.oneArm(n); return one.total; }
    static int tryDivide(int n) {
        one.total = 0;
        try { one.divide(n); } catch (ArithmeticException expected) { }
        return one.total;
    }
    static int tryRarely(int n) { one.total = 0; one.rarely(n); return one.total; }
    static int tryCall(int n) { one.total = 0; return one.call(n); }
    static int tryAlias(int n) { one.total = 0; return one.alias(one, n); }
    static int tryRaw(int n) { one.total = 0; return one.raw(n); }
    static int tryApart(int n) { one.total = 0; one.apart(two, n); return one.total; }
    static int tryIndices(int n) { int[] cells = {0, n}; indices(cells, 0, 1); return cells[0]; }

    static void warm(int n) {
        one.twice(n); element(cells, n % 2); one.bothArms(n); one.oneArm(n); one.divide(n + 1);
        one.rarely(n); one.call(n); one.alias(two, n); one.apart(two, n); indices(cells, 0, 1);
        one.raw(n); one.publish(n); one.pulse();
    }
}"#;

fn warmed_up(test: fn(&mut Main)) {
    let vm = || with_pass(vm("CompileCommand=dontinline,Main::peek"), run, "select");
    on(vm, JAVA, move |mut main| {
        main.warm_up();
        test(&mut main);
    });
}

fn has_stores(method: &str, expected: usize) {
    let graph = graph_of(method);
    let stores = ops(&graph).into_iter().filter(|op| matches!(op, Op::Store(..)));
    assert_eq!(stores.count(), expected, "the stores of {method}, in\n{graph}");
}

fn gives(main: &mut Main, method: &str, argument: i32, expected: i32) {
    let result: i32 = main.call(method, &[argument.into()]).get();
    assert_eq!(result, expected, "{method}({argument})");
}

#[test]
fn the_first_of_two_stores_goes() {
    warmed_up(|main| {
        has_stores("twice", 2);
        gives(main, "tryTwice", 5, 11);
        has_stores("element", 1);
        gives(main, "tryElement", 1, 3);
    });
}

#[test]
fn a_store_goes_only_if_every_path_overwrites_it() {
    warmed_up(|main| {
        has_stores("bothArms", 2);
        gives(main, "tryBothArms", 4, 4);
        gives(main, "tryBothArms", 5, 15);
        gives(main, "tryOneArm", 5, -1);
    });
}

#[test]
fn code_that_leaves_half_way_has_done_the_first_half() {
    warmed_up(|main| {
        gives(main, "tryDivide", 0, -1);
        gives(main, "tryRarely", -5, -1);
    });
}

#[test]
fn a_store_that_may_be_read_stays() {
    warmed_up(|main| {
        gives(main, "tryCall", 5, 5);
        gives(main, "tryAlias", 5, 5);
        gives(main, "tryRaw", 5, 5);
    });
}

#[test]
fn a_store_to_another_object_or_index_overwrites_nothing() {
    warmed_up(|main| {
        gives(main, "tryApart", 5, 5);
        gives(main, "tryIndices", 5, 6);
    });
}

#[test]
fn what_another_thread_is_entitled_to_see_stays() {
    warmed_up(|_| {
        has_stores("publish", 3);
        has_stores("pulse", 2);
    });
}
