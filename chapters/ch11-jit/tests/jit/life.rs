//! The life of compiled code: broken assumptions, deep stacks, a full cache, unloading.

use indoc::indoc;
use jdk_samples::{Output, compile};

use crate::VM;

/// Runs `Main`, of which nothing but the classes in its own file is compiled.
fn run(source: &str, flags: &str) -> Output {
    let usual = ["-Xbatch", "-XX:CompileCommand=compileonly,Main*::*"];
    let arguments: Vec<_> =
        usual.into_iter().chain(flags.split_whitespace()).chain(["Main"]).collect();
    compile(source).run_on(VM, &arguments)
}

fn count(text: &str, part: &str) -> usize {
    text.lines().filter(|line| line.contains(part)).count()
}

#[test]
fn a_running_loop_sees_an_override_that_another_thread_loads() {
    let source = indoc! {r#"
        public class Main {
            static class Calm { boolean isDone() { return false; } }
            static class Done extends Calm { boolean isDone() { return true; } }
            static class Late { static Calm make() { return new Done(); } }
            static volatile Calm state = new Calm();
            static volatile long rounds;
            public static void main(String[] args) throws Exception {
                var spinner = new Thread(() -> { while (!state.isDone()) rounds++; });
                spinner.start();
                while (rounds < 1_000_000) Thread.sleep(1);
                state = Late.make();
                spinner.join();
                System.out.println("stopped");
            }
        }
    "#};
    let text = run(source, "-XX:+PrintCompilation -Xlog:deoptimization").success();
    assert_eq!((count(&text, "stopped"), count(&text, " Interrupted in ")), (1, 1), "{text}");
}

#[test]
fn compiled_recursion_overflows_and_runs_every_finally() {
    let source = indoc! {r#"
        public class Main {
            static int down, up;
            static int dive(int depth) {
                down++;
                try { return depth == 0 ? 0 : dive(depth - 1) + 1; } finally { up++; }
            }
            public static void main(String[] args) {
                for (int i = 0; i < 2000; i++) dive(20);
                System.out.println(dive(10_000));
                try { dive(-1); } catch (StackOverflowError e) { System.out.println(e.getStackTrace()[0]); }
                System.out.println(down == up);
            }
        }
    "#};
    let text = run(source, "").success();
    assert!(text.starts_with("10000\nMain.dive(Main.java:") && text.ends_with("true\n"), "{text}");
}

#[test]
fn a_trace_through_inlined_frames_has_them_all() {
    let source = indoc! {r#"
        public class Main {
            static Throwable inner() { return new Throwable(); }
            static Throwable middle() { return inner(); }
            static Throwable outer() { return middle(); }
            public static void main(String[] args) {
                var traces = new java.util.HashSet<String>();
                for (int i = 0; i < 8000; i++) traces.add(java.util.Arrays.toString(outer().getStackTrace()));
                System.out.println(traces.size() + " trace");
            }
        }
    "#};
    let text = run(source, "-XX:+PrintInlining").success();
    assert!(
        count(&text, "Main::middle (4 bytes)   inline") > 0 && text.ends_with("1 trace\n"),
        "{text}"
    );
}

#[test]
fn a_full_cache_leaves_the_rest_to_the_interpreter() {
    let classes = jdk_samples::sample("bench/Lisp");
    let output = classes.run_with(VM, &["-XX:ReservedCodeCacheSize=8k"]);
    assert_eq!(count(&output.stderr, "CodeCache is full"), 1);
    assert_eq!(output.stdout, classes.recorded());
}

#[test]
fn code_is_freed_with_its_loader_and_makes_room_for_more() {
    let source = indoc! {r#"
        import java.util.function.IntUnaryOperator;
        public class Main {
            public static class Plugin implements IntUnaryOperator {
                static final int[] FACTOR = {3};
                public int applyAsInt(int x) { return x * FACTOR[0]; }
            }
            static int use(IntUnaryOperator plugin, int x) { return plugin.applyAsInt(x); }
            public static void main(String[] args) throws Exception {
                byte[] bytes = Main.class.getResourceAsStream("Main$Plugin.class").readAllBytes();
                long sum = 0;
                for (int round = 0; round < 20; round++) {
                    var loader = new ClassLoader(null) { Class<?> type = defineClass(null, bytes, 0, bytes.length); };
                    var plugin = (IntUnaryOperator) loader.type.getConstructor().newInstance();
                    for (int i = 0; i < 8000; i++) sum += use(plugin, i);
                    System.gc();
                }
                System.out.println(sum);
            }
        }
    "#};
    let output = run(source, "-XX:ReservedCodeCacheSize=24k -Xlog:class+unload,codecache");
    assert_eq!(output.stderr, "");
    assert!(count(&output.stdout, "unloading class Main$Plugin") >= 18, "{}", output.stdout);
    assert!(output.stdout.ends_with("1919760000\n"));
}

#[test]
fn a_full_heap_is_caught_in_a_compiled_loop() {
    let source = indoc! {r#"
        public class Main {
            record Link(Link next, long[] load) {}
            public static void main(String[] args) {
                Link all = null;
                try {
                    while (true) all = new Link(all, new long[2]);
                } catch (OutOfMemoryError e) {
                    all = null;
                    System.out.println(e.getMessage());
                }
            }
        }
    "#};
    let text = run(source, "-Xmx16m -Xlog:deoptimization").success();
    assert!(count(&text, " Interrupted in ") == 1 && text.ends_with("Java heap space\n"), "{text}");
}

#[test]
fn no_mapping_is_both_writable_and_executable() {
    let source = indoc! {r#"
        public class Main {
            public static void main(String[] args) throws Exception {
                for (int i = 0; i < 100_000; i++) args = args.length > i ? null : args;
                System.out.print(java.nio.file.Files.readString(java.nio.file.Path.of("/proc/self/maps")));
            }
        }
    "#};
    let text = run(source, "").success();
    let cache: Vec<_> = text.lines().filter(|line| line.contains("code cache")).collect();
    assert!(cache.len() == 1 && cache[0].contains(" r-xs ") && count(&text, " rwx") == 0, "{text}");
}

#[test]
fn a_command_that_names_no_method_is_refused() {
    let output = run("public class Main {}", "-XX:CompileCommand=dontinline,Main");
    assert_eq!(output.code(), Some(1));
    assert!(
        output.stderr.contains("Improperly specified VM option 'CompileCommand=dontinline,Main'")
    );
}

#[test]
fn code_that_is_thrown_away_while_it_waits_for_a_lock_takes_the_lock_once() {
    let classes = jdk_samples::compile(
        "class Main {
            static int count;
            static synchronized void add(int i) {
                count++;
                if (i % 64 == 0) Thread.yield();
            }
            public static void main(String[] args) throws Exception {
                Thread[] threads = new Thread[4];
                java.util.Arrays.setAll(threads, n -> new Thread(() -> {
                    for (int i = 0; i < 50_000; i++) add(i);
                    if (Thread.holdsLock(Main.class)) System.exit(1);
                }));
                for (Thread thread : threads) thread.start();
                for (Thread thread : threads) thread.join();
                System.out.println(count);
            }
        }",
    );
    let flags = ["-Xbatch", "-XX:Tier4InvocationThreshold=300", "-XX:DeoptimizeALotInterval=20"];
    assert_eq!(classes.run_on(VM, &[&flags[..], &["Main"]].concat()).success(), "200000\n");
}

#[test]
fn a_use_of_what_turns_out_to_be_null_stays_behind_its_test() {
    let classes = jdk_samples::compile(
        "class Main {
            static class Box {
                final int[] array;
                Box(int[] array) { this.array = array; }
            }
            static volatile int ticks;
            static int sum(int[] array) {
                Box box = new Box(array);
                int sum = 0;
                for (int i = 0; i < 3; i++) {
                    ticks++;
                    if (box.array != null) sum += box.array[0];
                }
                return sum;
            }
            static int none() { return sum(null); }
            public static void main(String[] args) {
                int total = 0;
                for (int i = 0; i < 20_000; i++) total += none() + sum(new int[] {1});
                System.out.println(total);
            }
        }",
    );
    assert_eq!(classes.run_on(VM, &["-Xbatch", "Main"]).success(), "60000\n");
}

#[test]
fn references_that_were_compared_before_a_loop_stay_equal_when_they_move() {
    let classes = jdk_samples::compile(
        "class Main {
            static Object litter;
            static final class Key {}
            static int count(Object key) {
                int same = 0;
                for (int i = 0; i < 100; i++) {
                    litter = new int[100];
                    if (key.getClass() == Key.class) same++; else litter = null;
                }
                return same;
            }
            public static void main(String[] args) {
                int total = 0;
                for (int i = 0; i < 2000; i++) total += count(i % 4 == 0 ? args : new Key());
                System.out.println(total);
            }
        }",
    );
    let flags = ["-Xbatch", "-XX:+UseSemiSpaceGC", "Main"];
    assert_eq!(classes.run_on(VM, &flags).success(), "150000\n");
}
