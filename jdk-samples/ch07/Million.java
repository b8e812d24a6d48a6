// args: 2 20000
// output: shape
/** Times intern, given the number of threads and the number of strings that they share out. */
public class Million {
    static long milliseconds(int threads, int count) throws InterruptedException {
        String[] strings = new String[count];
        for (int at = 0; at < count; at++) strings[at] = "order-".concat(Integer.toString(at));
        System.gc();
        Thread[] workers = new Thread[threads];
        long start = System.nanoTime();
        for (int index = 0; index < threads; index++) {
            int from = count / threads * index, to = from + count / threads;
            workers[index] = new Thread(() -> {
                for (int at = from; at < to; at++) strings[at] = strings[at].intern();
            });
            workers[index].start();
        }
        for (Thread worker : workers) worker.join();
        long elapsed = System.nanoTime() - start;
        kept = strings;
        return elapsed / 1_000_000;
    }

    static String[] kept;

    public static void main(String[] args) throws InterruptedException {
        int threads = Integer.parseInt(args[0]), count = Integer.parseInt(args[1]);
        long absent = milliseconds(threads, count), present = milliseconds(threads, count);
        System.out.println("absent " + absent + " ms, present " + present + " ms");
    }
}
