import java.util.Arrays;

public class Race {
    public static void main(String[] args) throws InterruptedException {
        String[][] seen = new String[4][40_000];
        Thread[] threads = new Thread[seen.length];
        for (int index = 0; index < threads.length; index++) {
            String[] mine = seen[index];
            threads[index] = new Thread(() -> {
                Arrays.setAll(mine, number -> Integer.toString(number).intern());
            });
        }
        for (Thread thread : threads) thread.start();
        for (Thread thread : threads) thread.join();

        int disagreements = 0;
        for (String[] mine : seen) {
            for (int at = 0; at < mine.length; at++) if (mine[at] != seen[0][at]) disagreements++;
        }
        System.out.println(disagreements + " disagreements");
    }
}
