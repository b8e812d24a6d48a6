// javac: -XDstringConcat=inline
import java.lang.ref.*;
import java.util.concurrent.Semaphore;

/** An object can rescue itself once. A phantom reference waits until it is gone for good. */
@SuppressWarnings({"deprecation", "removal"})
public class Phoenix {
    // ANCHOR: main
    static final Semaphore rescues = new Semaphore(0);
    static Phoenix nest;

    @Override protected void finalize() {
        nest = this;
        rescues.release();
    }

    public static void main(String[] args) throws InterruptedException {
        var graves = new ReferenceQueue<Phoenix>();
        nest = new Phoenix();
        var weak = new WeakReference<>(nest);
        var phantom = new PhantomReference<>(nest, graves);
        System.out.println("phantom.get(): " + phantom.get());

        nest = null;
        System.gc();
        rescues.acquire();
        System.out.println("first death: rescued " + (nest != null)
            + ", weak " + weak.get() + ", buried " + (graves.poll() == phantom));

        nest = null;
        do System.gc(); while (graves.remove(10) != phantom);
        System.out.println("second death: buried, rescued " + (nest != null));
    }
    // ANCHOR_END: main
}
