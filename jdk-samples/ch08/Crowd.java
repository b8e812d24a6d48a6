// flags: -Xmx24m
import java.util.*;

/** Threads that allocate, lock and hash while their objects are moved under them. */
public class Crowd {
    static final Map<Object, Integer> hashes = new IdentityHashMap<>();

    static class Worker extends Thread {
        final Deque<long[]> window = new ArrayDeque<>();
        long sum;

        public void run() {
            for (int i = 0; i < 6_000; i++) {
                long[] block = new long[1 + i % 500];
                block[block.length - 1] = i;
                window.add(block);
                if (window.size() > 100) {
                    long[] old = window.remove();
                    sum += old[0] + old[old.length - 1];
                }
                if (i % 100 == 0) {
                    synchronized (hashes) {
                        hashes.put(block, System.identityHashCode(block));
                    }
                }
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Worker[] workers = {new Worker(), new Worker(), new Worker(), new Worker()};
        for (Worker worker : workers) worker.start();
        for (Worker worker : workers) {
            worker.join();
            System.out.println(worker.sum);
        }
        int unchanged = 0;
        for (Object block : hashes.keySet()) {
            if (hashes.get(block) == System.identityHashCode(block)) unchanged++;
        }
        System.out.println(unchanged);
    }
}
