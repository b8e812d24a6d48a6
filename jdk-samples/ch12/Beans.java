// flags: -XX:+UseSerialGC -Xmx64m
import java.lang.management.*;
import java.util.*;
import javax.management.*;

/** Every attribute of every platform bean can be read, and those that count things do count. */
public class Beans {
    static Object kept;

    public static void main(String[] args) throws Exception {
        for (var it : ManagementFactory.getGarbageCollectorMXBeans()) {
            System.out.println(it.getName() + " " + Arrays.toString(it.getMemoryPoolNames()));
        }
        long before = collections();
        System.gc();
        System.out.println("collected: " + (collections() > before));

        var classes = ManagementFactory.getClassLoadingMXBean();
        long loaded = classes.getTotalLoadedClassCount();
        kept = new Object() {};
        System.out.println("loaded: " + (classes.getTotalLoadedClassCount() > loaded));

        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long allocated = threads.getCurrentThreadAllocatedBytes();
        kept = new byte[3 << 20];
        System.out.println("allocated: "
            + (threads.getCurrentThreadAllocatedBytes() - allocated >> 20));
        System.out.println("has run: " + (threads.getCurrentThreadCpuTime() > 0));
        System.out.println("nobody: " + threads.getThreadInfo(1L << 40) + " "
            + threads.getThreadCpuTime(1L << 40));
        contend(threads);

        var arguments = ManagementFactory.getRuntimeMXBean().getInputArguments();
        System.out.println(arguments.contains("-Xmx64m"));
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        for (ObjectName name : server.queryNames(null, null)) {
            if (name.getDomain().startsWith("jdk.management")) continue; // the flight recorder's
            for (MBeanAttributeInfo attribute : server.getMBeanInfo(name).getAttributes()) {
                // These may be absent, and say so by throwing.
                if (attribute.getName().matches(".*Threshold.*|BootClassPath")) continue;
                server.getAttribute(name, attribute.getName());
            }
        }
        var commands = new ObjectName("com.sun.management:type=DiagnosticCommand");
        Object dump = server.invoke(commands, "threadPrint", new Object[] {new String[] {"-l"}},
            new String[] {String[].class.getName()});
        System.out.println("sees itself: " + dump.toString().contains("at Beans.main(Beans.java:"));
    }

    static long collections() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
            .mapToLong(GarbageCollectorMXBean::getCollectionCount).sum();
    }

    static void contend(ThreadMXBean threads) throws Exception {
        threads.setThreadContentionMonitoringEnabled(true);
        Object lock = new Object();
        Thread other = new Thread(() -> {
            synchronized (lock) {
                try { lock.wait(); } catch (InterruptedException e) { }
            }
        });
        long started = threads.getTotalStartedThreadCount();
        synchronized (lock) {
            other.start();
            while (other.getState() != Thread.State.BLOCKED) Thread.sleep(1);
            Thread.sleep(20);
            System.out.println("blocked by "
                + threads.getThreadInfo(other.getId()).getLockOwnerName());
        }
        while (other.getState() != Thread.State.WAITING) Thread.sleep(1);
        ThreadInfo info = threads.getThreadInfo(new long[] {other.getId()}, true, false)[0];
        System.out.println("waits: " + (info.getWaitedCount() > 0) + ", holding "
            + info.getLockedMonitors().length);
        System.out.println("was blocked: "
            + (info.getBlockedCount() > 0 && info.getBlockedTime() > 0));
        System.out.println("started: " + (threads.getTotalStartedThreadCount() > started));
        other.interrupt();
    }
}
