// Two threads take turns by wait and notify.
public class PingPong {
    static int turn;

    static synchronized void work(int me) {
        try {
            for (int i = 0; i < 50_000; i++) {
                while (turn % 2 != me) PingPong.class.wait();
                turn++;
                PingPong.class.notify();
            }
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Thread[] threads = new Thread[2];
        for (int i = 0; i < threads.length; i++) {
            int me = i;
            threads[i] = new Thread(() -> work(me));
            threads[i].start();
        }
        for (Thread thread : threads) thread.join();
        System.out.println(turn);
    }
}
