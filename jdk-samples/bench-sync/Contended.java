// Four threads fight over one lock, with a little work between their turns.
public class Contended {
    static final Object lock = new Object();
    static long total;

    static void work(int seed) {
        for (int i = 0; i < 2_000_000; i++) {
            for (int step = 0; step < 4; step++) seed = seed * 31 + step;
            synchronized (lock) { total += seed; }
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
        System.out.println(total);
    }
}
