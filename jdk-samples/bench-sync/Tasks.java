// Small tasks go through a pool of threads, a batch at a time.
import java.util.*;
import java.util.concurrent.*;

public class Tasks {
    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(3);
        long total = 0;
        for (int batch = 0; batch < 3000; batch++) {
            List<Future<Integer>> results = new ArrayList<>();
            for (int i = 0; i < 100; i++) {
                int input = batch + i;
                results.add(pool.submit(() -> input * input));
            }
            for (Future<Integer> result : results) total += result.get();
        }
        pool.shutdown();
        System.out.println(total);
    }
}
