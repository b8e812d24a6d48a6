// flags: -XX:+UseSerialGC -Xms60m -Xmx60m
// output: none
import java.lang.management.*;

/** The parts of the heap, as a monitoring tool sees them. */
public class Pools {
    public static void main(String[] args) {
        // ANCHOR: main
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            if (pool.getType() != MemoryType.HEAP) continue;
            System.out.println(pool.getName() + ": " + (pool.getUsage().getMax() >> 10) + "K");
        }
        // ANCHOR_END: main
    }
}
