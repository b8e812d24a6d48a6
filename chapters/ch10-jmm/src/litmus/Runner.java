import java.util.*;
import java.util.concurrent.atomic.AtomicInteger;

/** Runs one litmus test many times, and counts the outcomes. */
public class Runner {
    static final int BATCH = 200;
    static final AtomicInteger arrivals = new AtomicInteger();
    static final Trial[] trials = new Trial[BATCH];
    static final Map<List<Integer>, int[]> counts = new HashMap<>();

    // ANCHOR: meet
    /** Waits for the others without sleeping, so that all leave within nanoseconds. */
    static void meet() {
        int goal = (arrivals.getAndIncrement() / Trial.THREADS + 1) * Trial.THREADS;
        for (int spins = 0; arrivals.get() < goal; spins++) {
            if (spins > 5000) Thread.yield();
        }
    }

    static void work(int thread, int total) {
        for (int left = total; left > 0; left -= BATCH) {
            int size = Math.min(left, BATCH);
            if (thread == 0) for (int i = 0; i < size; i++) trials[i] = new Trial();
            meet();
            for (int i = 0; i < size; i++) trials[i].run(thread);
            meet();
            if (thread == 0) for (int i = 0; i < size; i++) count(trials[i].outcome());
        }
    }
    // ANCHOR_END: meet

    static void count(List<Integer> outcome) {
        counts.computeIfAbsent(outcome, it -> new int[1])[0]++;
    }

    public static void main(String[] args) {
        int total = Integer.parseInt(args[0]);
        for (int i = 1; i < Trial.THREADS; i++) {
            int thread = i;
            new Thread(() -> work(thread, total)).start();
        }
        work(0, total);
        Map<String, Integer> sorted = new TreeMap<>();
        counts.forEach((outcome, count) -> sorted.put(String.format(Trial.FORMAT, outcome.toArray()), count[0]));
        sorted.forEach((outcome, count) -> System.out.printf("%s %9d%n", outcome, count));
    }
}
