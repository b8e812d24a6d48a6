// output: shape
import java.util.concurrent.atomic.AtomicInteger;

public class Retries {
    static final AtomicInteger total = new AtomicInteger(), retries = new AtomicInteger();

    // ANCHOR: increment
    static void increment() {
        while (true) {
            int seen = total.get();
            if (total.compareAndSet(seen, seen + 1)) return;
            retries.incrementAndGet();
        }
    }
    // ANCHOR_END: increment

    public static void main(String[] args) throws Exception {
        for (int count : new int[] { 1, 2, 4 }) {
            total.set(0);
            retries.set(0);
            Thread[] threads = new Thread[count];
            for (int i = 0; i < count; i++) {
                threads[i] = new Thread(() -> { for (int n = 0; n < 1_000_000 / count; n++) increment(); });
            }
            for (Thread thread : threads) thread.start();
            for (Thread thread : threads) thread.join();
            System.out.println("threads " + count + ", total " + total + ", retries " + retries);
        }
    }
}
