// vm: siphon
import java.lang.management.*;

/** The areas of memory that the VM reports, and whether each is part of the heap. */
public class Areas {
    public static void main(String[] args) {
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            System.out.println(pool.getType() + ": " + pool.getName());
        }
    }
}
