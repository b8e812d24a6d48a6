// Threads are started and joined, four at a time.
public class Starts {
    static final long[] counts = new long[4];

    static void work(int me) { counts[me] += me; }

    static void round() throws InterruptedException {
        Thread[] threads = new Thread[4];
        for (int i = 0; i < threads.length; i++) {
            int me = i;
            threads[i] = new Thread(() -> work(me));
            threads[i].start();
        }
        for (Thread thread : threads) thread.join();
    }

    public static void main(String[] args) throws InterruptedException {
        for (int i = 0; i < 2500; i++) round();
        System.out.println(java.util.Arrays.stream(counts).sum());
    }
}
