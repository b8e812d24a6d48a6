// output: none
import java.util.concurrent.*;

/** Three workers share some jobs, and one job never ends. */
public class Busy {
    // ANCHOR: pages
    static int pages(int lines, int perPage) {
        int pages = 0;
        for (int left = lines; left != 0; left -= perPage) pages++;
        return pages;
    }
    // ANCHOR_END: pages

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(3);
        for (int lines : new int[] {120, 75, 600}) pool.submit(() -> pages(lines, 60));
        System.out.println("ready");
        System.in.read();
        System.exit(0);
    }
}
