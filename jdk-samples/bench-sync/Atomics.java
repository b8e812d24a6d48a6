// Two threads update shared atomics: by addition, by a loop of compare-and-set, and by exchange.
import java.util.concurrent.atomic.*;

public class Atomics {
    static final AtomicLong sum = new AtomicLong();
    static final AtomicInteger mixed = new AtomicInteger();
    static final AtomicReference<String> last = new AtomicReference<>();

    static void work(int me) {
        for (int i = 0; i < 1_000_000; i++) {
            sum.addAndGet(i);
            for (int seen = mixed.get(); !mixed.compareAndSet(seen, seen + me + i); ) seen = mixed.get();
            last.getAndSet("done");
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Thread[] threads = new Thread[2];
        for (int i = 0; i < threads.length; i++) {
            int me = i;
            threads[i] = new Thread(() -> work(me));
            threads[i].start();
        }
        for (Thread thread : threads) thread.join();
        System.out.println(sum.get() + mixed.get() + last.get().length());
    }
}
