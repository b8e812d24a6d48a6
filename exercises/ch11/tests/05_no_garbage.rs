use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::*;
use ch03_runtime::event::Event;
use exercises_ch11::{Main, graph_of, on, vm};
use parking_lot::Mutex;
use pretty_assertions::assert_eq;

/// The rest of the game. One cart in a hundred is going too fast.
const GAME: &str = r#"
final class Vec {
    private static int made;
    private final double x, y;

    Vec(double x, double y) { this.x = x; this.y = y; made++; }
    Vec plus(Vec other) { return new Vec(x + other.x, y + other.y); }
    Vec times(double factor) { return new Vec(x * factor, y * factor); }
    double length() { return Math.sqrt(x * x + y * y); }
    static int made() { return made; }
}

class Radar {
    static Vec last;
    static int reports;

    static void report(Vec velocity) { last = velocity; reports++; }
}

class Main {
    static final String[] GROUNDS = {"asphalt", "concrete", "cobbles", "gravel", "dirt", "grass",
        "sand", "mud", "snow", "ice", "oil", "water", "planks", "leaves"};

    static void warm(int round) {
        Cart.step(1, 2, round % 100 == 0 ? 60 : 3, 4, GROUNDS[round % GROUNDS.length]);
    }
    static void race(int rounds) { for (int round = 0; round < rounds; round++) warm(round); }
    static void collect() { System.gc(); }

    static double step(double vx, double vy, int ground) {
        return Cart.step(6, 8, vx, vy, GROUNDS[ground]);
    }
    static int made() { return Vec.made(); }
    static int reports() { return Radar.reports; }
    static double reported() { return Radar.last.length(); }
}"#;

const GRIPS: [f64; 14] =
    [1.0, 0.95, 0.85, 0.7, 0.75, 0.65, 0.4, 0.35, 0.3, 0.1, 0.15, 0.2, 0.8, 0.55];
/// One `Vec` for each of these steps would fill the young generation twice over.
const STEPS: i32 = 400_000;
const FLAGS: &str = "UseSerialGC=true NewSize=4m MaxNewSize=4m \
    CompileCommand=compileonly,Cart*::* CompileCommand=compileonly,Vec::*";

static COLLECTIONS: AtomicUsize = AtomicUsize::new(0);
static DECISIONS: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

fn warmed_up(test: fn(&mut Main)) {
    let listen = |event: &dyn Event| match event.tags() {
        "gc" => _ = COLLECTIONS.fetch_add(1, Relaxed),
        "jit,inlining" if !event.to_string().contains("java.lang") => {
            DECISIONS.lock().insert(event.to_string().trim().into());
        }
        _ => {}
    };
    let source = format!("{SOURCE}{GAME}");
    let vm = || vm(FLAGS).sink(listen);
    on(vm, &source, move |mut main| {
        main.warm_up();
        test(&mut main);
    });
}

fn count(main: &mut Main, what: &str) -> i32 {
    main.call(what, &[]).get()
}

/// Takes one step from (6, 8), in the same direction, and returns how far that goes.
fn advance(main: &mut Main, speed: f64, ground: usize) -> f64 {
    let arguments = [(0.6 * speed).into(), (0.8 * speed).into(), (ground as i32).into()];
    main.call("step", &arguments).get::<f64>() - 10.0
}

#[test]
fn a_race_needs_no_collection() {
    warmed_up(|main| {
        main.call("collect", &[]);
        assert!(COLLECTIONS.swap(0, Relaxed) > 0, "the test is not hearing of collections");
        main.call("race", &[STEPS.into()]);
        let decisions = Vec::from_iter(DECISIONS.lock().clone()).join("\n");
        let (collections, graph) = (COLLECTIONS.load(Relaxed), graph_of("step"));
        assert!(
            collections == 0,
            "{graph}\n{decisions}\n\nthe race took {collections} collections"
        );
    });
}

#[test]
fn the_cart_goes_as_far_as_it_did() {
    warmed_up(|main| {
        for (ground, grip) in GRIPS.into_iter().enumerate() {
            for speed in [0.0, 5.0, 49.0, 51.0, 200.0] {
                let (gone, wanted) = (advance(main, speed, ground), speed.min(50.0) * grip);
                assert!((gone - wanted).abs() < 1e-9, "{gone} for {wanted}, on ground {ground}");
            }
        }
    });
}

#[test]
fn the_radar_hears_of_speeding_and_nothing_else() {
    warmed_up(|main| {
        let before = count(main, "reports");
        [80.0, 20.0].into_iter().for_each(|speed| _ = advance(main, speed, 3));
        assert_eq!(count(main, "reports") - before, 1);
        assert_eq!(main.call("reported", &[]).get::<f64>().round(), 80.0);
    });
}

#[test]
fn the_source_still_works_with_vectors() {
    warmed_up(|main| {
        let before = count(main, "made");
        advance(main, 5.0, 3);
        let made = count(main, "made") - before;
        assert!(made >= 4, "a step makes only {made} vectors: removing them is the compiler's job");
    });
}
