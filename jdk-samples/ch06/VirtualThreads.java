// jdk: 21
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;

/** Virtual threads behave the same whether or not the VM can unmount them. */
public class VirtualThreads {
    public static void main(String[] args) throws Exception {
        Thread thread = Thread.ofVirtual().name("light").start(() -> {
            while (!Thread.interrupted()) LockSupport.park();
            String top = StackWalker.getInstance().walk(frames -> frames.findFirst()).get().getClassName();
            System.out.println(Thread.currentThread().getName() + " woke in " + top);
        });
        while (thread.getState() != Thread.State.WAITING) Thread.yield();
        System.out.println("virtual " + thread.isVirtual() + ", daemon " + thread.isDaemon()
                + ", listed " + Thread.getAllStackTraces().containsKey(thread));
        thread.interrupt();
        thread.join();

        List<Future<Integer>> squares = new ArrayList<>();
        try (var executor = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 1; i <= 100; i++) {
                int n = i;
                squares.add(executor.submit(() -> { Thread.sleep(5); return n * n; }));
            }
        }
        System.out.println(squares.stream().mapToInt(Future::resultNow).sum());
    }
}
