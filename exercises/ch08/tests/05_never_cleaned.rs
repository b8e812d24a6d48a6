use super::*;
use pretty_assertions::assert_eq;

/// Runs these statements with a pool of one port, and checks how many it then holds.
fn leaves(ports: i32, complaint: &'static str, statements: &str) {
    let source = format!(
        "{SOURCE}
        class Main {{
            static final Queue<Integer> pool = new java.util.concurrent.ConcurrentLinkedQueue<>();
            static Connection kept;

            static void collect(int times) throws InterruptedException {{
                for (int i = 0; i < times && pool.isEmpty(); i++) {{ System.gc(); Thread.sleep(10); }}
            }}

            static int run() throws InterruptedException {{
                pool.add(8080);
                {statements}
                return pool.size();
            }}
        }}"
    );
    exercises_ch08::after_java(ch08_gc_algorithms::vm, &source, move |_, size| {
        assert_eq!(size.get::<i32>(), ports, "{complaint}");
    });
}

#[test]
fn a_forgotten_connection_gives_its_port_back() {
    leaves(1, "the port never came back", "new Connection(pool); collect(150);");
}

#[test]
fn one_that_is_in_use_keeps_it() {
    leaves(0, "the port was taken away", "kept = new Connection(pool); collect(5);");
}

#[test]
fn closing_twice_gives_it_back_once() {
    leaves(1, "there is only one port", "kept = new Connection(pool); kept.close(); kept.close();");
}
