// flags: -Xbatch
public class Stop {
    static boolean stop;
    static long rounds;

    static void work() {
        while (!stop) rounds++;
    }

    static void watch(Thread worker) throws InterruptedException {
        long goal = rounds + 10_000_000;
        while (worker.isAlive() && rounds < goal) Thread.sleep(1);
    }

    public static void main(String[] args) throws InterruptedException {
        Thread worker = new Thread(Stop::work);
        worker.setDaemon(true);
        worker.start();
        watch(worker);
        stop = true;
        watch(worker);
        System.out.println(worker.isAlive() ? "still going, ten million rounds later" : "stopped");
    }
}
