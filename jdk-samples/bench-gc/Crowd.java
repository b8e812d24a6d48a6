// javac: --release 8
import java.util.*;
import java.util.concurrent.*;

/** Four threads, each with sessions that come and go. An argument multiplies their number. */
public class Crowd {
    static long serve(int seed, int count) {
        Object[][] sessions = new Object[count][];
        SplittableRandom random = new SplittableRandom(seed);
        long sum = 0;
        for (int i = 0; i < 40 * count; i++) {
            Object[] request = {new int[random.nextInt(64)], new byte[100], null};
            int at = random.nextInt(count);
            if (sessions[at] == null || i % 8 == 0) sessions[at] = request;
            else sessions[at][2] = request[0];
            sum += ((int[]) sessions[at][0]).length;
        }
        return sum;
    }

    public static void main(String[] args) throws InterruptedException, ExecutionException {
        int count = 20_000 * (args.length > 0 ? Integer.parseInt(args[0]) : 1);
        ExecutorService pool = Executors.newFixedThreadPool(4);
        List<Future<Long>> results = new ArrayList<>();
        for (int seed = 0; seed < 4; seed++) {
            int chosen = seed;
            results.add(pool.submit(() -> serve(chosen, count)));
        }
        long sum = 0;
        for (Future<Long> result : results) sum += result.get();
        pool.shutdown();
        System.out.println(sum);
    }
}
