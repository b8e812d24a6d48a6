import java.lang.management.*;
import java.util.Arrays;
import java.util.concurrent.Phaser;
import java.util.concurrent.locks.ReentrantLock;

/** Two deadlocks, which the program finds for itself. With an argument, it stays for `jstack`. */
public class Transfer {
    // ANCHOR: pay
    static class Account { int balance = 100; }

    static void pay(Account from, Account to) {
        synchronized (from) {
            unlucky.arriveAndAwaitAdvance(); // makes sure of what would happen one day
            synchronized (to) {
                from.balance--;
                to.balance++;
            }
        }
    }
    // ANCHOR_END: pay

    static final Phaser unlucky = new Phaser(4);
    static final ReentrantLock ledger = new ReentrantLock();

    static void audit() {
        ledger.lock();
        unlucky.arriveAndAwaitAdvance();
        report();
    }

    static synchronized void report() {
        if (!ledger.isHeldByCurrentThread()) unlucky.arriveAndAwaitAdvance();
        ledger.lock();
    }

    static void start(String name, Runnable job) {
        Thread thread = new Thread(job, name);
        thread.setDaemon(true);
        thread.start();
    }

    public static void main(String[] args) throws Exception {
        Account ann = new Account(), bob = new Account();
        start("ann", () -> pay(ann, bob));
        start("bob", () -> pay(bob, ann));
        start("auditor", Transfer::audit);
        start("reporter", Transfer::report);

        // ANCHOR: find
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long[] stuck;
        while ((stuck = threads.findDeadlockedThreads()) == null || stuck.length < 4) {
            Thread.sleep(10);
        }
        Arrays.sort(stuck);
        for (ThreadInfo it : threads.getThreadInfo(stuck, true, true)) {
            System.out.printf("%s is %s, for a %s that %s has%n", it.getThreadName(),
                it.getThreadState(), it.getLockInfo().getClassName(), it.getLockOwnerName());
            // ANCHOR_END: find
            for (MonitorInfo held : it.getLockedMonitors()) {
                String method = held.getLockedStackFrame().getMethodName();
                System.out.println("  locked a " + held.getClassName() + " in " + method);
            }
            for (LockInfo held : it.getLockedSynchronizers()) {
                System.out.println("  owns a " + held.getClassName());
            }
        }
        System.out.println(threads.findMonitorDeadlockedThreads().length + " need only monitors");
        if (args.length > 0) {
            System.out.println("ready");
            System.in.read();
        }
    }
}
