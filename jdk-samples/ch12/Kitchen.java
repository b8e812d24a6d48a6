// flags: -Xms32m -Xmx32m
// output: none
import java.util.ArrayDeque;

/** A program to point tools at. It takes orders, and remembers the latest, until its input ends. */
public class Kitchen {
    // ANCHOR: main
    record Order(int number, byte[] details) {}

    static final ArrayDeque<Order> recent = new ArrayDeque<>();

    static void cook() {
        for (int number = 0; ; number++) {
            Order order = new Order(number, new byte[1000]);
            if (number % 10 == 0) recent.add(order);
            if (recent.size() > 2000) recent.remove();
            if (number % 100 == 0) java.util.concurrent.locks.LockSupport.parkNanos(5_000_000);
        }
    }

    public static void main(String[] args) throws Exception {
        Thread cook = new Thread(Kitchen::cook, "cook");
        cook.setDaemon(true);
        cook.start();
        System.out.println("ready");
        System.in.read();
    }
    // ANCHOR_END: main
}
