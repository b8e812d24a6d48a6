// javac: -XDstringConcat=inline
import java.lang.ref.WeakReference;
import java.util.concurrent.Semaphore;

/** Two objects that refer to each other live until the last of their roots is gone. */
public class Roots {
    // ANCHOR: main
    static class Node { Node other; }

    static Node field;
    static WeakReference<Node> probe;

    static void report(String holders) {
        System.gc();
        System.out.println(holders + ": " + (probe.get() == null ? "freed" : "alive"));
    }

    public static void main(String[] args) throws InterruptedException {
        Node local = new Node();
        local.other = new Node();
        local.other.other = local;
        probe = new WeakReference<>(local);

        field = local;
        local = null;
        report("a static field");

        Holder thread = new Holder(field);
        field = null;
        report("a frame in another thread");

        thread.finish();
        report("only each other");
    }
    // ANCHOR_END: main

    /** A thread that keeps a node in a local variable, and nowhere else, until it is finished. */
    static class Holder extends Thread {
        final Semaphore taken = new Semaphore(0), finished = new Semaphore(0);
        Node parcel;

        Holder(Node node) {
            parcel = node;
            start();
            taken.acquireUninterruptibly();
        }

        public void run() {
            Node local = parcel;
            parcel = null;
            taken.release();
            finished.acquireUninterruptibly();
            java.lang.ref.Reference.reachabilityFence(local);
        }

        void finish() throws InterruptedException {
            finished.release();
            join();
        }
    }
}
