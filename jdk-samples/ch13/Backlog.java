// flags: -XX:+StartAttachListener
// keep: class name
// keep: Backlog
import java.lang.management.ManagementFactory;
import java.util.concurrent.locks.LockSupport;

/** A hundred dead objects, the first of which never finishes dying. It then runs jmap on itself. */
public class Backlog {
    // ANCHOR: finalize
    @Override
    @SuppressWarnings({"deprecation", "removal"})
    protected void finalize() {
        isStuck = true;
        while (true) LockSupport.park();
    }
    // ANCHOR_END: finalize

    static volatile boolean isStuck;

    public static void main(String[] args) throws Exception {
        for (int i = 0; i < 100; i++) new Backlog();
        var memory = ManagementFactory.getMemoryMXBean();
        while (!isStuck || memory.getObjectPendingFinalizationCount() < 99) {
            System.gc();
            Thread.sleep(20);
        }
        String jmap = System.getProperty("java.home") + "/bin/jmap";
        String pid = Long.toString(ProcessHandle.current().pid());
        new ProcessBuilder(jmap, "-finalizerinfo", pid).inheritIO().start().waitFor();
    }
}
