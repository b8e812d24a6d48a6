use super::Interpreter;
use ch03_runtime::prelude::*;
use pretty_assertions::assert_eq;

/// A class called `Main`, in a VM that has no interpreter but yours.
struct Main<'a>(&'a mut Thread, ClassRef);

impl Main<'_> {
    /// Calls a static method, and spells its result, or the class of what it threw.
    fn call(&mut self, name: &str, arguments: &[Value]) -> String {
        let Main(t, class) = self;
        let method = class.methods().find(|method| method.name() == name).unwrap();
        match t.invoke(method, arguments) {
            Ok(Value::Int(value)) => value.to_string(),
            Ok(Value::Long(value)) => format!("{value}L"),
            Ok(Value::Double(value)) => format!("{value:?}"),
            Ok(Value::Object(text)) => t.optional_text(text).unwrap_or("null".into()),
            Ok(other) => format!("{other:?}"),
            Err(_) if t.pending_is(errors::LINKAGE) => t.summary_of(t.catch()),
            Err(_) => t.class_of(t.catch()).to_string().replace("java.lang.", "threw "),
        }
    }
}

/// Compiles the members of `Main`, and runs `test`. `Main` may declare the last two natives below.
fn java(members: &str, test: fn(&mut Main)) {
    let source = format!("import java.util.*; class Main {{ {members} }}");
    let classes =
        jdk_samples::compile_files(&[("Main.java", &source)], &["-XDstringConcat=inline"]);
    jdk_samples::isolated(|| {
        let mut vm = ch04_interpreter::vm()
            .engine(Interpreter)
            // The chapter's interpreter does these itself, and the library needs them.
            .native("java/lang/Float", "floatToRawIntBits", |_: &mut Thread, x: f32| {
                Ok(x.to_bits() as i32)
            })
            .native("java/lang/Double", "doubleToRawLongBits", |_: &mut Thread, x: f64| {
                Ok(x.to_bits() as i64)
            })
            .native("java/lang/Double", "longBitsToDouble", |_: &mut Thread, x: i64| {
                Ok(f64::from_bits(x as u64))
            })
            .native("jdk/internal/misc/Unsafe", "putByte", put_byte)
            .native("Main", "isLocked", |t: &mut Thread, it| Ok(t.vm.locks.holds(t.object(it))))
            .native("Main", "handles", |t: &mut Thread| Ok(t.local_count() as i32));
        vm.options.boot_path = ch02_classloader::ClassPath::new([classes.unwrap().path()]).unwrap();
        let run = move |t: &mut Thread| t.boot_class("Main").map(|it| test(&mut Main(t, it)));
        ch03_runtime::lab::run(vm, run).unwrap();
    });
}

fn put_byte(t: &mut Thread, _unsafe: Handle, array: Handle, offset: i64, byte: i8) -> Result<()> {
    t.object(array).set_element(offset as usize - ch03_runtime::heap::ARRAY_HEADER_SIZE, byte);
    Ok(())
}

#[test]
fn arguments_arrive_in_their_slots() {
    java(
        "static int minus(int a, int b) { return a - b; }
         static double mix(long a, int b, double c, int d) { long e = a << b; return (e - d) / c; }
         static void nothing() {}",
        |main| {
            assert_eq!(main.call("minus", args![7, 2]), "5");
            assert_eq!(main.call("mix", args![5_i64, 2, 4.0, 1]), "4.75");
            assert_eq!(main.call("nothing", &[]), "Void");
        },
    );
}

#[test]
fn loops_and_switches_go_the_right_way() {
    java(
        "static int collatz(int n) {
             int steps = 0;
             for (; n > 1; steps++) n = n % 2 == 0 ? n / 2 : 3 * n + 1;
             return steps;
         }
         static int down(int from, int to) { int sum = 0; for (; from > to; from -= 3) sum += from; return sum; }
         static int pick(int key) {
             switch (key) { case 1: return 10; case 2: case 3: return 20; }
             switch (key) { case -500: return 30; case 9000: return 40; default: return -1; }
         }",
        |main| {
            assert_eq!(main.call("collatz", args![27]), "111");
            assert_eq!(main.call("down", args![10, 1]), "21");
            let picks = [0, 1, 3, 4, -500, 9000].map(|key| main.call("pick", args![key]));
            assert_eq!(picks, ["-1", "10", "20", "-1", "30", "40"]);
        },
    );
}

#[test]
fn a_long_is_shuffled_as_two_slots() {
    java(
        "static long twice(long n, int m) { long a, b; int c; a = b = n; c = m = m + 1; return a++ * b - c + a; }
         static int edges(int n, float x) { n++; return (byte) n * 2 + (char) -n + (x < 1f ? 1 : 0) + (x > 1.0 ? 2 : 0); }",
        |main| {
            assert_eq!(main.call("twice", args![6_i64, 1]), "41L");
            assert_eq!(main.call("edges", args![199, f32::NAN]), "65224");
            assert_eq!(main.call("edges", args![i32::MAX, 1.5_f32]), "2");
        },
    );
}

#[test]
fn division_by_zero_is_thrown() {
    java("static int divide(int a, int b) { return a / b; }", |main| {
        assert_eq!(main.call("divide", args![7, 0]), "threw ArithmeticException");
        assert_eq!(main.call("divide", args![7, 2]), "3");
    });
}

// STAGE 2

#[test]
fn a_call_passes_its_arguments_in_order() {
    java(
        r#"static int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
           static long digits(int a, long b, int c) { return a * 100 + b * 10 + c; }
           static void nothing(long a) {}
           static long calls() { nothing(1); digits(0, 0, 0); return 7_000_000_000L + digits(1, 2, 3); }
           static String greet() { return "hello"; }"#,
        |main| {
            assert_eq!(main.call("fib", args![15]), "610");
            assert_eq!(main.call("calls", &[]), "7000000123L");
            assert_eq!(main.call("greet", &[]), "hello");
        },
    );
}

#[test]
fn a_static_initialises_the_class_that_declares_it() {
    java(
        "static int log;
         static class Parent { static long cups = 5; static { log = log * 10 + 1; } }
         static class Child extends Parent { static { log = log * 10 + 2; } }
         static class Written { static int cups = 5; static { log = log * 10 + 3; } }
         static class Called { static void call() {} static { log = log * 10 + 4; } }
         static long run() {
             long cups = Child.cups + Child.cups;
             Written.cups = 7;
             Called.call();
             return log * 1000 + cups * 10 + Written.cups;
         }",
        |main| assert_eq!(main.call("run", &[]), "134107L"),
    );
}

#[test]
fn a_native_method_has_no_bytecode() {
    java(
        "static native int handles();
         static native void missing();
         static boolean run() { return handles() >= 0; }",
        |main| {
            assert_eq!(main.call("run", &[]), "1");
            assert_eq!(
                main.call("missing", &[]),
                "java.lang.UnsatisfiedLinkError: 'void Main.missing()'"
            );
        },
    );
}

#[test]
fn endless_recursion_is_an_error_and_not_a_crash() {
    java("static int down(int n) { return down(n + 1); }", |main| {
        assert_eq!(main.call("down", args![0]), "threw StackOverflowError");
    });
}

// STAGE 3

#[test]
fn a_call_finds_the_method_of_its_receiver() {
    java(
        "static int made;
         interface Priced { int price(); default int twice() { return 2 * price(); } }
         static class Cup implements Priced {
             long size;
             Cup(long size) { this.size = size; }
             public int price() { return (int) size; }
         }
         static class Mug extends Cup {
             static { made = 1000; }
             Mug(int size) { super(size); }
             public int price() { return super.price() + 1; }
         }
         static int run() { Priced mug = new Mug(made + 3); return mug.twice() + new Cup(7).price(); }",
        |main| assert_eq!(main.call("run", &[]), "2015"),
    );
}

#[test]
fn two_handles_may_hold_one_object() {
    java(
        "Main self;
         static int run() {
             Main a = new Main(), b = new Main();
             a.self = a;
             return (a.self == a ? 1 : 0) + (a.self != b ? 2 : 0) + (a == b ? 4 : 0)
                 + (b.self == null ? 8 : 0) + (a.self != null ? 16 : 0);
         }",
        |main| assert_eq!(main.call("run", &[]), "27"),
    );
}

#[test]
fn arrays_keep_their_shape() {
    java(
        "static long run() {
             long[][] grid = new long[2][3];
             byte[] bytes = { 1, -2 };
             Object[] things = new long[1][];
             things[0] = grid[1];
             grid[1][2] += bytes[1];
             return grid.length * 100 + grid[0].length * 10 + ((long[]) things[0])[2];
         }",
        |main| assert_eq!(main.call("run", &[]), "228L"),
    );
}

#[test]
fn every_use_of_an_object_is_checked() {
    java(
        "int cups;
         void drink() {}
         static void run(int which) {
             Main none = null;
             int[] two = new int[2], no = null;
             Object[] mains = new Main[1];
             Object nothing = null, thing = two;
             switch (which) {
                 case 0 -> which = none.cups;
                 case 1 -> none.cups = 1;
                 case 2 -> none.drink();
                 case 3 -> which = no.length;
                 case 4 -> no[-1] = 1;
                 case 5 -> which = two[2];
                 case 6 -> two[-1] = 1;
                 case 7 -> two = new int[-1];
                 case 8 -> mains[0] = thing;
                 case 9 -> none = (Main) thing;
                 default -> mains[nothing instanceof Object || thing instanceof Main
                     || !(mains instanceof Main[]) ? 1 : 0] = (Main) nothing;
             }
         }",
        |main| {
            let mut expected = vec!["threw NullPointerException"; 5];
            expected.extend(["threw ArrayIndexOutOfBoundsException"; 2]);
            expected.extend(["threw NegativeArraySizeException", "threw ArrayStoreException"]);
            expected.extend(["threw ClassCastException", "Void"]);
            assert_eq!(Vec::from_iter((0..=10).map(|n| main.call("run", args![n]))), expected);
        },
    );
}

// STAGE 4

#[test]
fn the_first_handler_that_fits_wins() {
    java(
        "static int fail(int how) {
             if (how == 1) throw new IllegalStateException();
             if (how == 2) throw null;
             if (how == 3) throw new Error();
             return 1 / how;
         }
         static int run(int how) {
             int kept = 100;
             try {
                 try { return 5 + fail(how); } catch (ArithmeticException e) { return kept + 1; }
             } catch (NullPointerException e) {
                 return kept + 2;
             } catch (RuntimeException e) {
                 return e instanceof IllegalStateException ? kept + 3 : 0;
             }
         }",
        |main| {
            let results = [0, 1, 2, 3, 4].map(|how| main.call("run", args![how]));
            assert_eq!(results, ["101", "103", "102", "threw Error", "5"]);
        },
    );
}

#[test]
fn a_range_has_its_start_and_not_its_end() {
    java(
        "static int log;
         static void fail() { throw new Error(); }
         static void before() { fail(); try { log++; } catch (Error e) { log += 100; } }
         static void first() { try { fail(); } finally { log += 10; } }
         static void once() { try { log++; } finally { countAndFail(); } }
         static void countAndFail() { log += 1000; fail(); }
         static int log() { return log; }",
        |main| {
            for method in ["before", "first", "once"] {
                assert_eq!(main.call(method, &[]), "threw Error", "{method}");
            }
            assert_eq!(main.call("log", &[]), "1011");
        },
    );
}

#[test]
fn every_way_out_lets_go_of_the_lock() {
    java(
        "static native boolean isLocked(Object it);
         synchronized int method(int n) { return isLocked(this) ? 1 / n : -1; }
         static synchronized int shared(int n) { return isLocked(Main.class) ? 1 / n : -1; }
         int block(int n) { synchronized (this) { return isLocked(this) ? 1 / n : -1; } }
         static int run(int which, int n) {
             Main main = new Main();
             try {
                 n = which == 0 ? main.method(n) : which == 1 ? shared(n) : main.block(n);
             } catch (ArithmeticException e) {}
             return isLocked(main) || isLocked(Main.class) ? -2 : n;
         }
         static void none() { Object none = null; synchronized (none) {} }",
        |main| {
            for which in 0..3 {
                assert_eq!([0, 1].map(|n| main.call("run", args![which, n])), ["0", "1"]);
            }
            assert_eq!(main.call("none", &[]), "threw NullPointerException");
        },
    );
}

// STAGE 5

#[test]
fn a_call_leaves_only_its_result_behind() {
    java(
        r#"static String make() { new Main(); return new StringBuilder("tea").reverse().toString(); }
           static void fail() { new Main(); throw new Error(); }"#,
        |main| {
            for (method, result) in [("make", "aet"), ("fail", "threw Error")] {
                let before = main.0.local_count();
                assert_eq!(main.call(method, &[]), result);
                assert!(main.0.local_count() <= before + 1, "{method} left handles behind");
            }
        },
    );
}

#[test]
fn a_long_loop_holds_few_handles() {
    java(
        "static native int handles();
         Main next;
         int value;
         static int run(String mine) {
             Main list = null, last;
             for (int i = 1; i <= 3000; i++) { last = list; (list = new Main()).next = last; list.value = i; }
             int sum = 0, most = handles();
             for (Main at = list; at != null; at = at.next) sum += at.value;
             for (int i = 0; i < 3000; i++)
                 try { new Main().value = sum / 0; } catch (ArithmeticException e) {}
             return most < 1000 && handles() < 1000 ? sum + mine.length() : -1;
         }",
        |main| {
            let mine = main.0.new_string("tea").unwrap();
            assert_eq!(main.call("run", args![mine]), "4501503", "-1 is a thousand handles or more");
            assert_eq!(main.0.text(mine), "tea", "the caller's handle is not yours to release");
        },
    );
}

#[test]
fn the_jdks_collections_run_on_your_interpreter() {
    java(
        r#"static String run() {
               List<String> orders = new ArrayList<>();
               for (int i = 0; i < 300; i++) orders.add(i % 7 == 0 ? "mocha" : "tea " + i * i % 4);
               Map<String, int[]> counts = new TreeMap<>();
               for (String order : orders) {
                   counts.putIfAbsent(order, new int[1]);
                   counts.get(order)[0]++;
               }
               StringBuilder bill = new StringBuilder();
               for (var entry : counts.entrySet()) bill.append(entry.getKey() + ": " + entry.getValue()[0] + ", ");
               try {
                   for (String order : orders) orders.remove(order);
               } catch (ConcurrentModificationException e) {
                   bill.append(orders.size()).append(" left");
               }
               return bill.toString();
           }"#,
        |main| assert_eq!(main.call("run", &[]), "mocha: 43, tea 0: 128, tea 1: 129, 299 left"),
    );
}
