import java.util.*;
// ANCHOR: rush
/** A rush hour: four baristas share a till, keep recent orders, and now and then refuse one. */
public class Rush {
    static final class Till {
        long takings;

        synchronized void ring(int pence, boolean isByCard) throws InterruptedException {
            takings += pence;
            if (isByCard) Thread.sleep(1);
        }
    }

    static final class Menu {
        static final int[] PENCE = {220, 280, 310, 350};
    }

    static int price(int item) {
        try {
            return Menu.PENCE[item];
        } catch (ArrayIndexOutOfBoundsException offTheMenu) {
            return 0;
        }
    }

    static void work(Till till, int orders) throws InterruptedException {
        Deque<byte[]> recent = new ArrayDeque<>();
        for (int i = 0; i < orders; i++) {
            recent.add(new byte[500]);
            if (recent.size() > 2000) recent.remove();
            till.ring(price(i % 50 == 49 ? 4 : i % 4), i % 2000 == 0);
        }
    }
    // ANCHOR_END: rush

    public static void main(String[] args) throws InterruptedException {
        int orders = args.length > 0 ? Integer.parseInt(args[0]) : 100_000;
        Till till = new Till();
        List<Thread> baristas = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            baristas.add(new Thread(() -> {
                try {
                    work(till, orders);
                } catch (InterruptedException e) {
                    throw new IllegalStateException(e);
                }
            }));
        }
        baristas.forEach(Thread::start);
        for (Thread barista : baristas) barista.join();
        System.out.println("took " + till.takings + " pence");
    }
}
