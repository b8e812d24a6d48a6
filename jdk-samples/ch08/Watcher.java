// javac: -XDstringConcat=inline
// output: none
import java.lang.ref.WeakReference;
import java.util.concurrent.Semaphore;

/** JNI's weak references are weaker than Java's in name only: they outlast a finalizer. */
@SuppressWarnings({"deprecation", "removal"})
public class Watcher {
    static native void watch(Object object);
    static native boolean isGone();

    static final Semaphore rescues = new Semaphore(0);
    static Watcher nest;

    @Override protected void finalize() {
        nest = this;
        rescues.release();
    }

    public static void main(String[] args) throws InterruptedException {
        System.loadLibrary("Watcher");
        // ANCHOR: main
        watch(nest = new Watcher());
        var weak = new WeakReference<>(nest);

        nest = null;
        System.gc();
        rescues.acquire();
        System.out.println("gone for Java: " + (weak.get() == null) + ", for C: " + isGone());

        nest = null;
        while (!isGone()) System.gc();
        System.out.println("gone for C too");
        // ANCHOR_END: main
    }
}
