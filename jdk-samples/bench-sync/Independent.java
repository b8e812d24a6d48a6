// Work that shares nothing, though it locks and allocates. The argument is the number of threads,
// and the answer does not depend on it.
// args: 2
public class Independent {
    static final int PARTS = 8;
    static final long[] sums = new long[PARTS];

    static long part(int seed) {
        long sum = 0;
        for (int i = 0; i < 150_000; i++) sum += new StringBuffer().append(seed + i).reverse().charAt(0);
        return sum;
    }

    public static void main(String[] args) throws InterruptedException {
        Thread[] threads = new Thread[Integer.parseInt(args[0])];
        for (int i = 0; i < threads.length; i++) {
            int me = i;
            threads[i] = new Thread(() -> { for (int n = me; n < PARTS; n += threads.length) sums[n] = part(n); });
            threads[i].start();
        }
        for (Thread thread : threads) thread.join();
        System.out.println(java.util.Arrays.stream(sums).sum());
    }
}
