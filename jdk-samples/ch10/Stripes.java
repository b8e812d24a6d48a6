// output: shape
// flags: -Xint
import java.util.*;

public class Stripes {
    static final int KEYS = 256;

    interface Prices {
        int get(int key);
        void put(int key, int price);
    }

    // ANCHOR: designs
    static class Striped implements Prices {
        final List<Map<Integer, Integer>> parts = new ArrayList<>();

        Striped(int stripes) { while (parts.size() < stripes) parts.add(new Hashtable<>()); }

        public int get(int key) { return parts.get(key % parts.size()).getOrDefault(key, 0); }
        public void put(int key, int price) { parts.get(key % parts.size()).put(key, price); }
    }

    static class CopyOnWrite implements Prices {
        volatile Map<Integer, Integer> current = new HashMap<>();

        public int get(int key) { return current.getOrDefault(key, 0); }

        public synchronized void put(int key, int price) {
            Map<Integer, Integer> next = new HashMap<>(current);
            next.put(key, price);
            current = next;
        }
    }
    // ANCHOR_END: designs

    static long time(Prices prices, int writeEvery) throws Exception {
        Thread[] threads = new Thread[2];
        Arrays.setAll(threads, me -> new Thread(() -> {
            for (int i = 0, key = me; i < 200_000; i++, key = (key * 5 + 1 + 2 * me) % KEYS) {
                if (i % writeEvery == 0) prices.put(i / writeEvery % KEYS, i); else prices.get(key);
            }
        }));
        long start = System.nanoTime();
        for (Thread thread : threads) thread.start();
        for (Thread thread : threads) thread.join();
        return (System.nanoTime() - start) / 1_000_000;
    }

    public static void main(String[] args) throws Exception {
        for (int every : new int[] { 10_000, 100 }) {
            System.out.printf("1 write in %5d: one lock %3d ms, 16 stripes %3d ms, copy on write %3d ms%n",
                every, time(new Striped(1), every), time(new Striped(16), every), time(new CopyOnWrite(), every));
        }
    }
}
