// jdk: 21
// output: shape
import java.io.File;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

public class Carriers {
    public static void main(String[] args) throws Exception {
        // ANCHOR: main
        var started = new CountDownLatch(500);
        for (int i = 0; i < 500; i++) {
            Thread.startVirtualThread(() -> {
                started.countDown();
                while (true) LockSupport.park();
            });
        }
        started.await();
        System.out.println("Linux sees " + new File("/proc/self/task").list().length + " threads");
        // ANCHOR_END: main
    }
}
