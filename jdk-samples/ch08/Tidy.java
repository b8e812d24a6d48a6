// javac: -XDstringConcat=inline
import java.lang.ref.Cleaner;
import java.util.concurrent.*;

/** A cleaner's action runs once: when it is asked to, or else when its object has died. */
public class Tidy {
    // ANCHOR: main
    static final Cleaner cleaner = Cleaner.create();
    static final BlockingQueue<String> news = new LinkedBlockingQueue<>();

    record Release(String name) implements Runnable {
        public void run() {
            boolean byMain = Thread.currentThread().getName().equals("main");
            news.add(name + ", by " + (byMain ? "its owner" : "the cleaner's thread"));
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Object closed = new Object(), forgotten = new Object();
        cleaner.register(closed, new Release("closed")).clean();
        cleaner.register(forgotten, new Release("forgotten"));
        closed = forgotten = null;
        System.gc();
        System.out.println(news.take());
        System.out.println(news.take());
    }
    // ANCHOR_END: main
}
