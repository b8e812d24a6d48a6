// vm: siphon
// output: shape
// javac: --add-exports java.base/jdk.internal.misc=ALL-UNNAMED
// flags: --add-exports=java.base/jdk.internal.misc=ALL-UNNAMED
import jdk.internal.misc.Unsafe;

public class Marks {
    static final String[] STATES = { "unlocked", "thin", "monitor", "", "unbiased", "biased" };

    // ANCHOR: show
    static void show(String when, Object object) {
        long mark = Unsafe.getUnsafe().getLongVolatile(object, 0);
        System.out.printf("%-18s top %8d  hash %10d  age %d  %s%n",
            when, mark >>> 38, mark >>> 7 & 0x7fffffff, mark >>> 3 & 15, STATES[(int) mark & 7]);
    }
    // ANCHOR_END: show

    public static void main(String[] args) throws Exception {
        // ANCHOR: life
        Marks cup = new Marks();
        Thread rival = new Thread(() -> { synchronized (cup) { show("rival has it", cup); } });
        show("new", cup);
        synchronized (cup) {
            show("locked", cup);
            cup.hashCode();
            synchronized (cup) { show("hashed, relocked", cup); }
        }
        show("unlocked", cup);
        synchronized (cup) {
            rival.start();
            while (rival.getState() != Thread.State.BLOCKED) Thread.yield();
            show("rival is BLOCKED", cup);
        }
        rival.join();
        System.gc();
        show("collected", cup);
        synchronized (cup) {
            cup.wait(1);
            show("waited", cup);
        }
        // ANCHOR_END: life
    }
}
