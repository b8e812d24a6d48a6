// output: shape
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.IntSupplier;

public class Drift {
    static int plain, underTwo, underOne;
    static volatile int visible;
    static final AtomicInteger atomic = new AtomicInteger();
    static final Object left = new Object(), right = new Object();

    // ANCHOR: race
    static void race(String name, IntConsumer add, IntSupplier total) throws Exception {
        Thread up = new Thread(() -> { for (int i = 0; i < 300_000; i++) add.accept(+1); });
        Thread down = new Thread(() -> { for (int i = 0; i < 300_000; i++) add.accept(-1); });
        up.start(); down.start();
        up.join(); down.join();
        System.out.println(name + ": off by " + Math.abs(total.getAsInt()));
    }

    public static void main(String[] args) throws Exception {
        race("plain", n -> plain += n, () -> plain);
        race("volatile", n -> visible += n, () -> visible);
        race("two locks", n -> { synchronized (n > 0 ? left : right) { underTwo += n; } }, () -> underTwo);
        race("one lock", n -> { synchronized (left) { underOne += n; } }, () -> underOne);
        race("atomic", atomic::addAndGet, atomic::get);
    }
    // ANCHOR_END: race
}
