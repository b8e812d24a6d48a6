// flags: -Xmx32m -XX:SoftRefLRUPolicyMSPerMB=1
// javac: -XDstringConcat=inline
import java.lang.ref.SoftReference;

/** A soft reference that nobody uses is cleared, though the heap is nearly empty. */
public class Idle {
    public static void main(String[] args) throws InterruptedException {
        // ANCHOR: main
        var used = new SoftReference<>(new Object());
        var idle = new SoftReference<>(new Object());
        for (int round = 0; round < 3; round++) {
            Thread.sleep(50);
            used.get();
            System.gc();
        }
        System.out.println("used: " + (used.get() != null) + ", idle: " + (idle.get() != null));
        // ANCHOR_END: main
    }
}
