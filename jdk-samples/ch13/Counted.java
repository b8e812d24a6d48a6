// flags: -XX:+UseG1GC -Xms24m -Xmx24m
// output: shape
import java.lang.management.*;
import java.util.*;

/** Asks the collector what it has done, after an easy load and after an impossible one. */
public class Counted {
    static byte[] latest;

    static void report(String when) {
        System.out.println(when);
        for (GarbageCollectorMXBean bean : ManagementFactory.getGarbageCollectorMXBeans()) {
            long count = bean.getCollectionCount();
            if (count == 0 || bean.getName().equals("G1 Concurrent GC")) continue;
            System.out.println("  " + bean.getName() + ": " + count);
        }
    }

    public static void main(String[] args) {
        // ANCHOR: main
        for (int i = 0; i < 20_000; i++) latest = new byte[5000];
        report("keeping nothing");

        List<byte[]> kept = new ArrayList<>();
        try {
            while (true) kept.add(new byte[5000]);
        } catch (OutOfMemoryError error) {
            kept = null;
        }
        report("keeping everything");
        // ANCHOR_END: main
    }
}
