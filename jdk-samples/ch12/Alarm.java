// flags: -XX:+UseSerialGC -Xms64m -Xmx64m
import com.sun.management.GarbageCollectionNotificationInfo;
import java.lang.management.*;
import java.util.concurrent.*;
import javax.management.*;
import javax.management.openmbean.CompositeData;

/** A program asks to be told of collections, and of an old generation that stays too full. */
public class Alarm {
    static byte[] kept;

    public static void main(String[] args) throws Exception {
        // ANCHOR: main
        var alarms = new LinkedBlockingQueue<Notification>();
        var memory = (NotificationEmitter) ManagementFactory.getMemoryMXBean();
        memory.addNotificationListener((alarm, unused) -> alarms.add(alarm), null, null);
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            if (pool.getName().equals("Tenured Gen")) pool.setCollectionUsageThreshold(20 << 20);
        }
        // ANCHOR_END: main
        var pauses = new LinkedBlockingQueue<Notification>();
        for (var collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            ((NotificationEmitter) collector).addNotificationListener(
                (pause, unused) -> pauses.add(pause), null, null);
        }
        kept = new byte[30 << 20];
        System.gc();

        Notification alarm = alarms.take();
        var info = MemoryNotificationInfo.from((CompositeData) alarm.getUserData());
        System.out.println(alarm.getType() + ": " + info.getPoolName());

        GarbageCollectionNotificationInfo pause;
        do {
            var data = (CompositeData) pauses.take().getUserData();
            pause = GarbageCollectionNotificationInfo.from(data);
        } while (!pause.getGcCause().equals("System.gc()"));
        long left = pause.getGcInfo().getMemoryUsageAfterGc().get("Tenured Gen").getUsed();
        System.out.println(pause.getGcName() + ", " + pause.getGcAction() + ", left "
            + (left >> 20) / 10 * 10 + " MB or so");
    }
}
