import java.util.*;

/** Four baristas ring up sales on one till, while a manager waits for closing time. */
class Main {
    static class Till {
        // SOLUTION
        private final Object lock = new Object();
        // END
        private Integer total = 0;

        void ring(int price) {
            // SOLUTION
            synchronized (lock) { total += price; }
            // STARTER
            // synchronized (total) { total += price; }
            // END
        }
    }

    static final Till till = new Till();
    static int takings;
    // SOLUTION
    static volatile boolean closed;
    // STARTER
    // static boolean closed;
    // END

    static int run() throws InterruptedException {
        int[] banked = new int[1];
        Thread manager = new Thread(() -> {
            while (!closed) Thread.yield();
            banked[0] = takings;
        }, "manager");
        manager.start();

        List<Thread> baristas = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            baristas.add(new Thread(() -> { for (int n = 0; n < 100; n++) till.ring(3); }, "barista " + i));
        }
        baristas.forEach(Thread::start);
        for (Thread barista : baristas) barista.join();

        // SOLUTION
        takings = till.total;
        closed = true;
        // STARTER
        // closed = true;
        // takings = till.total;
        // END
        manager.join();
        return banked[0];
    }
}
