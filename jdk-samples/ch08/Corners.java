// flags: -Xmx32m
// javac: -XDstringConcat=inline
import java.lang.ref.*;
import java.util.*;
import java.util.concurrent.Semaphore;

/** The cases in which references, finalizers and generations meet. */
@SuppressWarnings({"deprecation", "removal"})
public class Corners {
    static final Semaphore finalized = new Semaphore(0);
    static Object junk;

    static class Mortal {
        Mortal partner;
        final int[] data = {42};

        @Override protected void finalize() {
            finalized.release(partner.data[0] == 42 ? 1 : 0);
            throw new IllegalStateException("nobody hears of this");
        }
    }

    static void churn() {
        for (int i = 0; i < 400; i++) junk = new byte[100 << 10];
    }

    static void softOutranksWeak() {
        var soft = new SoftReference<>(new Object());
        var weak = new WeakReference<>(soft.get());
        System.gc();
        System.out.println("softly reachable: " + (weak.get() != null && weak.get() == soft.get()));
    }

    static void aDeadReferenceIsNotQueued() throws InterruptedException {
        var queue = new ReferenceQueue<Object>();
        new WeakReference<>(new Object(), queue);
        var alive = new WeakReference<>(new Object(), queue);
        System.gc();
        System.out.println("only the live one: " + (queue.remove() == alive && queue.remove(20) == null));
    }

    static void aChainGoesAllAtOnce() {
        var inner = new WeakReference<>(new Object());
        var outer = new WeakReference<>(new Object[] {inner.get()});
        System.gc();
        System.out.println("a chain: " + outer.get() + " " + inner.get());
    }

    static void aRingIsFinalizedWhole() throws InterruptedException {
        Mortal one = new Mortal();
        (one.partner = new Mortal()).partner = one;
        one = null;
        System.gc();
        finalized.acquire(2);
        System.out.println("both finalized");
    }

    static void ordinaryCollectionsClearToo() throws InterruptedException {
        var queue = new ReferenceQueue<Object>();
        var phantom = new PhantomReference<>(new Object(), queue);
        while (!phantom.refersTo(null)) churn();
        System.out.println("with no System.gc: " + (queue.remove() == phantom));
    }

    static void anOldMapKeepsItsYoungKeys() {
        var map = new WeakHashMap<Object, Integer>(4096);
        var keys = new ArrayList<Object>(1000);
        System.gc();
        for (int i = 0; i < 2000; i++) {
            Object key = new Object();
            map.put(key, i);
            if (i % 2 == 0) keys.add(key);
            if (i % 700 == 0) churn();
        }
        while (map.size() > keys.size()) System.gc();
        int sum = 0;
        for (Object key : keys) sum += map.get(key);
        System.out.println(map.size() + " keys, whose values add up to " + sum);
    }

    static void anImpossibleArrayClearsSoftReferences() {
        var soft = new SoftReference<>(new Object());
        try {
            junk = new byte[64 << 20];
        } catch (OutOfMemoryError e) {
            System.out.println(e.getMessage() + ": " + soft.get());
        }
    }

    public static void main(String[] args) throws InterruptedException {
        softOutranksWeak();
        aDeadReferenceIsNotQueued();
        aChainGoesAllAtOnce();
        aRingIsFinalizedWhole();
        ordinaryCollectionsClearToo();
        anOldMapKeepsItsYoungKeys();
        anImpossibleArrayClearsSoftReferences();
    }
}
