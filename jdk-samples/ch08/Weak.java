// javac: -XDstringConcat=inline
import java.lang.ref.*;

/** The first collection that finds an object only weakly reachable clears and queues its reference. */
public class Weak {
    public static void main(String[] args) throws InterruptedException {
        // ANCHOR: main
        var queue = new ReferenceQueue<StringBuilder>();
        var strong = new StringBuilder("here");
        var weak = new WeakReference<>(strong, queue);

        System.gc();
        System.out.println("with a strong reference: " + weak.get());
        strong = null;
        System.out.println("without, before a collection: " + weak.get());
        System.gc();
        System.out.println("after one: " + weak.get());
        System.out.println("queued: " + (queue.remove() == weak));
        // ANCHOR_END: main
    }
}
