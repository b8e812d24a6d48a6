// flags: -Xmx32m
import java.lang.ref.*;
import java.util.concurrent.Semaphore;

/** Each kind of reference lets go of its object at a different moment. */
public class Strengths {
    static final Semaphore finalized = new Semaphore(0);
    static Object revived;

    static class Phoenix {
        @SuppressWarnings({"deprecation", "removal"})
        protected void finalize() {
            revived = this;
            finalized.release();
        }
    }

    public static void main(String[] args) throws InterruptedException {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        Object strong = new Object();
        Reference<Object> held = new WeakReference<>(strong);
        Reference<Object> weak = new WeakReference<>(new Object(), queue);
        Reference<Object> soft = new SoftReference<>(new Object());
        System.gc();
        System.out.println("held: " + (held.get() == strong));
        System.out.println("weak: " + weak.get() + ", queued: " + (queue.remove() == weak));
        System.out.println("soft survives: " + (soft.get() != null));
        try {
            System.out.println(new byte[64 << 20].length);
        } catch (OutOfMemoryError e) {
            System.out.println(e.getMessage() + ", soft: " + soft.get());
        }

        Object phoenix = new Phoenix();
        weak = new WeakReference<>(phoenix);
        Reference<Object> phantom = new PhantomReference<>(phoenix, queue);
        phoenix = null;
        System.gc();
        finalized.acquire();
        System.out.println("revived: weak " + weak.get() + ", phantom intact: " + phantom.refersTo(revived));
        revived = null;
        do System.gc(); while (queue.remove(10) != phantom);
        System.out.println("gone, finalized again: " + finalized.tryAcquire());
    }
}
