//! What a concurrent cycle does with references and loaders. The programs wait for a cycle's
//! effects, and never for a length of time.

use jdk_samples::{compile, sample};

use crate::{CMS, G1, VM, count};

/// With either of these, one cycle follows another.
const EAGER: [[&str; 3]; 2] = [
    [CMS, "-XX:CMSInitiatingOccupancyFraction=0", "-XX:+UseCMSInitiatingOccupancyOnly"],
    [G1, "-XX:InitiatingHeapOccupancyPercent=0", "-XX:-G1UseAdaptiveIHOP"],
];
const COMMON: [&str; 3] = ["-Xmx32m", "-XX:MaxTenuringThreshold=1", "-Xlog:gc,class+unload"];

/// A loader and two other old objects die together. The references to them are on cards that are
/// always dirty.
const SOURCE: &str = r#"
    import java.lang.ref.*;

    class Main {
        static final ReferenceQueue<Object> queue = new ReferenceQueue<>();
        static Object[] kept;
        static volatile int finalized;

        static class Busy extends WeakReference<Object> {
            Object litter;
            Busy(Object it) { super(it, queue); }
        }

        static class Plugin {}

        static class Loader extends ClassLoader {
            Loader() throws Exception {
                byte[] bytes = Main.class.getResourceAsStream("Main$Plugin.class").readAllBytes();
                defineClass("Main$Plugin", bytes, 0, bytes.length);
            }
        }

        static class Mortal {
            @SuppressWarnings({"deprecation", "removal"})
            protected void finalize() { finalized++; }
        }

        public static void main(String[] args) throws Exception {
            kept = new Object[] {new Object(), new Loader(), new Mortal()};
            Busy plain = new Busy(kept[0]), loader = new Busy(kept[1]);
            System.gc();
            kept = null;
            while (!plain.refersTo(null) || finalized == 0) plain.litter = loader.litter = new byte[1000];
            while (queue.remove() != plain) {}
            System.out.println("loader gone: " + loader.refersTo(null) + ", finalized: " + finalized);
        }
    }
"#;

#[test]
fn a_cycle_unloads_classes() {
    for flags in EAGER {
        let arguments = [&flags[..], &COMMON, &["Retired"]].concat();
        let log = sample("ch09/Retired").classes().run_on(VM, &arguments).success();
        assert!(log.contains("unloading class Retired$Plugin"), "{log}");
        assert_eq!(count(&log, "Full"), 0, "{log}");
    }
}

#[test]
fn a_cycle_clears_references_on_dirty_cards_and_spares_loaders_if_told_to() {
    for flags in EAGER {
        for (sign, is_gone) in [('+', true), ('-', false)] {
            let unloading = format!("-XX:{sign}ClassUnloadingWithConcurrentMark");
            let arguments = [&flags[..], &COMMON, &[&unloading, "Main"]].concat();
            let log = compile(SOURCE).run_on(VM, &arguments).success();
            assert!(log.contains(&format!("loader gone: {is_gone}, finalized: 1\n")), "{log}");
            assert_eq!(count(&log, "Full"), 1, "{log}");
        }
    }
}
