public class StopFlag {
    static boolean stop;

    public static void main(String[] args) throws Exception {
        Thread worker = new Thread(() -> {
            while (!stop) Thread.yield();
        });
        worker.start();
        stop = true;
        worker.join();
        System.out.println("stopped");
    }
}
