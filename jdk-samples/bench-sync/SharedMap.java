// Four threads count into one ConcurrentHashMap, and read from it.
import java.util.concurrent.ConcurrentHashMap;

public class SharedMap {
    static final ConcurrentHashMap<Integer, Integer> counts = new ConcurrentHashMap<>();

    static void work(int seed) {
        for (int i = 0; i < 300_000; i++) {
            seed = seed * 1103515245 + 12345;
            counts.merge(seed >>> 20, 1, Integer::sum);
            counts.get(i & 4095);
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Thread[] threads = new Thread[4];
        for (int i = 0; i < threads.length; i++) {
            int me = i;
            threads[i] = new Thread(() -> work(me));
            threads[i].start();
        }
        for (Thread thread : threads) thread.join();
        System.out.println(counts.hashCode());
    }
}
