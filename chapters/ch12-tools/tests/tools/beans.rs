//! The management beans, from inside the VM and over JMX, as `jconsole` reads them.

use indoc::indoc;
use jdk_samples::{compile, jdk, sample};

use crate::VM;
use crate::running::{Running, assert_holds};

#[test]
fn programs_that_watch_themselves_see_what_they_see_on_hotspot() {
    ["Beans", "Knobs", "Alarm", "Transfer"]
        .iter()
        .for_each(|it| sample(&format!("ch12/{it}")).check_on(VM));
}

#[test]
fn every_collectors_pools_and_beans_have_hotspots_names() {
    let classes = compile(indoc! {r#"
        import java.lang.management.*;
        public class Names {
            static Object kept;
            public static void main(String[] args) {
                for (int count = 0; count < 100_000; count++) kept = new byte[1000];
                System.gc();
                for (var it : ManagementFactory.getGarbageCollectorMXBeans()) {
                    if (!it.getName().contains("Concurrent GC")) {
                        System.out.println(it.getName() + " " + (it.getCollectionCount() > 0));
                    }
                }
                for (var it : ManagementFactory.getMemoryPoolMXBeans()) {
                    if (it.getUsage().getUsed() > it.getPeakUsage().getUsed()) throw new Error();
                    if (it.getType() == MemoryType.HEAP) System.out.println(it.getName());
                }
            }
        }
    "#});
    let names = |vm: &std::path::Path, collector: &str| {
        let text =
            classes.run_on(vm, &["-Xmx32m", &format!("-XX:+Use{collector}GC"), "Names"]).success();
        let mut lines: Vec<_> = text.lines().map(String::from).collect();
        lines.sort();
        lines
    };
    for collector in ["Serial", "Parallel", "G1"] {
        assert_eq!(names(VM.as_ref(), collector), names(&jdk().java(), collector));
    }
    let cms = [
        "CMS Old Gen",
        "ConcurrentMarkSweep true",
        "Par Eden Space",
        "Par Survivor Space",
        "ParNew true",
    ];
    assert_eq!(names(VM.as_ref(), "ConcMarkSweep"), cms);
    assert_eq!(names(VM.as_ref(), "SemiSpace"), ["Heap", "SemiSpace true"]);
}

#[test]
fn a_client_attaches_and_reads_the_beans_as_jconsole_does() {
    let client = compile(indoc! {r#"
        import com.sun.management.HotSpotDiagnosticMXBean;
        import com.sun.tools.attach.VirtualMachine;
        import java.lang.management.*;
        import javax.management.remote.*;
        import static java.lang.management.ManagementFactory.getPlatformMXBean;
        public class Client {
            public static void main(String[] args) throws Exception {
                String address = VirtualMachine.attach(args[0]).startLocalManagementAgent();
                try (var connector = JMXConnectorFactory.connect(new JMXServiceURL(address))) {
                    var server = connector.getMBeanServerConnection();
                    System.out.println(getPlatformMXBean(server, RuntimeMXBean.class).getVmName());
                    var memory = getPlatformMXBean(server, MemoryMXBean.class);
                    System.out.println(memory.getHeapMemoryUsage().getMax() >> 20);
                    var threads = getPlatformMXBean(server, ThreadMXBean.class);
                    for (var it : threads.dumpAllThreads(true, true)) {
                        System.out.println(it.getThreadName());
                    }
                    var diagnostic = getPlatformMXBean(server, HotSpotDiagnosticMXBean.class);
                    diagnostic.dumpHeap("remote.hprof", true);
                    try {
                        diagnostic.dumpHeap("remote.hprof", true);
                    } catch (java.io.IOException e) {
                        System.out.println(e.getMessage());
                    }
                }
            }
        }
    "#});
    let vm =
        Running::sample("Kitchen", &["-Xmx32m", "-Djava.rmi.server.hostname=127.0.0.1", "Kitchen"]);
    let seen = client.run_on(jdk().java(), &["Client", &vm.id().to_string()]).success();
    assert_holds(&seen, &["Siphon\n30\n", "main\n", "cook\n", "Attach Listener\n", "File exists"]);
    assert!(vm.folder.path().join("remote.hprof").exists());
    assert_eq!(vm.finish().0, Some(0));
}

#[test]
fn earlier_chapters_experiments_come_out_as_on_hotspot() {
    for (name, flags) in [
        ("ch05/BufferPools", &[][..]),
        ("ch08/Pools", &[]),
        ("ch08/Pools", &["-XX:NewRatio=1"]),
        ("ch08/Pools", &["-Xmn10m", "-XX:SurvivorRatio=3"]),
    ] {
        let [ours, theirs] = [VM.into(), jdk().java()].map(|vm| {
            let text = sample(name).run_with(vm, flags).success();
            text.lines().map(String::from).collect::<std::collections::BTreeSet<_>>()
        });
        assert_eq!(ours, theirs);
    }
}

#[test]
fn a_bean_can_turn_the_collectors_log_on_and_off() {
    let classes = compile(indoc! {r#"
        public class Loud {
            public static void main(String[] args) {
                var memory = java.lang.management.ManagementFactory.getMemoryMXBean();
                for (boolean isOn : new boolean[] {true, false}) {
                    memory.setVerbose(isOn);
                    System.out.println(memory.isVerbose());
                    memory.gc();
                }
            }
        }
    "#});
    let text = classes.run_on(VM, &["Loud"]).success();
    assert_holds(&text, &["true\n", "[info][gc] GC(", "Pause Full (System.gc())"]);
    assert!(text.ends_with("ms\nfalse\n"), "{text}");
}
