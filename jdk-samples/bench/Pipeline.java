// Concurrency: futures on a pool, a parallel stream and a concurrent map.
import java.util.concurrent.*;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.*;

public class Pipeline {
    static final int ROUNDS = 30 * Integer.getInteger("scale", 1);

    static int steps(long n) {
        int steps = 0;
        for (; n > 1; steps++) n = n % 2 == 0 ? n / 2 : 3 * n + 1;
        return steps;
    }

    public static void main(String[] args) {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        var tally = new ConcurrentHashMap<Integer, LongAdder>();
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            int first = 1 + round * 1000;
            var futures = IntStream.range(first, first + 2000)
                .mapToObj(n -> CompletableFuture.supplyAsync(() -> steps(n), pool).thenApply(steps -> steps % 50))
                .toList();
            for (var future : futures) checksum += future.join();
            IntStream.range(first, first + 4000).parallel()
                .forEach(n -> tally.computeIfAbsent(steps(n), steps -> new LongAdder()).increment());
        }
        pool.shutdown();
        System.out.println(checksum + tally.reduceEntriesToLong(Long.MAX_VALUE, it -> it.getKey() * it.getValue().sum(), 0, Long::sum));
    }
}
