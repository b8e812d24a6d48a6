import java.lang.management.*;
import java.util.Set;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntSupplier;

/**
 * Plays one scene, with the worst timing that it can arrange. If that ends in a deadlock it says so
 * and exits, unless a second argument tells it to stay for jstack.
 */
class Shop {
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    static final Screen SCREEN = new Screen();
    static final AtomicInteger entries = new AtomicInteger();
    static final Set<Thread> arrived = ConcurrentHashMap.newKeySet();
    static Thread[] pair = {};
    static volatile boolean tookTurns;
    static boolean stay;

    /** Records a change to the stock. Whoever makes a change calls this, with the stock locked. */
    static void journal() {
        if (pair.length > 0) entries.incrementAndGet();
        dawdle();
    }

    /** Holds one of a pair of threads until the other has come as far, or cannot. */
    static void dawdle() {
        if (pair.length < 2 || !arrived.add(Thread.currentThread())) return;
        Thread other = pair[pair[0] == Thread.currentThread() ? 1 : 0];
        while (!arrived.contains(other)) {
            if (isHeldUp(other) && !arrived.contains(other)) {
                tookTurns = true;
                return;
            }
        }
    }

    static boolean isHeldUp(Thread thread) {
        Thread.yield();
        if (thread.getState() == Thread.State.TERMINATED) return true;
        ThreadInfo info = THREADS.getThreadInfo(thread.getId());
        return info != null && info.getLockOwnerId() == Thread.currentThread().getId();
    }

    static void together(Runnable first, Runnable second) throws InterruptedException {
        pair = new Thread[] {new Thread(first, "first"), new Thread(second, "second")};
        for (Thread thread : pair) thread.start();
        finish(pair);
    }

    static void finish(Thread... threads) throws InterruptedException {
        for (Thread thread : threads) {
            for (thread.join(5); thread.isAlive(); thread.join(5)) {
                if (THREADS.findDeadlockedThreads() == null) continue;
                System.out.println("deadlock in process " + ProcessHandle.current().pid());
                if (stay) thread.join();
                System.exit(0);
            }
        }
    }

    /** A refresh and a sale both queue for the screen. Neither may then show an old count. */
    static void queue(Shelf shelf) throws InterruptedException {
        Thread refresh = new Thread(shelf::refresh), sale = new Thread(shelf::sell);
        pair = new Thread[] {sale};
        SCREEN.isFussy = true;
        SCREEN.lock.lock();
        for (Thread thread : new Thread[] {refresh, sale}) {
            thread.start();
            while (!SCREEN.lock.hasQueuedThread(thread) && thread.isAlive()) {
                ThreadInfo info = THREADS.getThreadInfo(thread.getId());
                if (info != null && info.getLockOwnerId() == refresh.getId()
                        && SCREEN.lock.hasQueuedThread(refresh)) break;
                Thread.yield();
            }
        }
        SCREEN.lock.unlock();
        finish(refresh, sale);
    }

    /** Two threads, with nothing but the shelves' own locks to put them in order. */
    static void rush(Runnable... jobs) throws InterruptedException {
        CountDownLatch done = new CountDownLatch(2);
        Thread[] threads = new Thread[2];
        for (int i = 0; i < 2; i++) {
            Runnable job = jobs[i];
            threads[i] = new Thread(() -> {
                job.run();
                done.countDown();
                while (done.getCount() > 0) Thread.yield();
            });
        }
        for (Thread thread : threads) thread.start();
        finish(threads);
    }

    /** Whether a move that has to wait for the second shelf keeps hold of the first. */
    static boolean clings(Shelf from, Shelf to) throws InterruptedException {
        Thread mover = new Thread(() -> from.moveOneTo(to));
        ThreadInfo info;
        synchronized (to) {
            mover.start();
            while (!isHeldUp(mover)) Thread.yield();
            info = THREADS.getThreadInfo(new long[] {mover.getId()}, true, false)[0];
        }
        mover.join();
        return info != null && java.util.Arrays.stream(info.getLockedMonitors())
            .anyMatch(lock -> lock.getIdentityHashCode() == System.identityHashCode(from));
    }

    public static void main(String[] args) throws InterruptedException {
        stay = args.length > 1;
        Shelf tea = new Shelf(1), jam = new Shelf(2), oats = new Shelf(3), rice = new Shelf(4);
        switch (args[0]) {
            case "morning" -> together(tea::sell, tea::refresh);
            case "evening" -> together(() -> tea.moveOneTo(jam), () -> jam.moveOneTo(tea));
            case "apart" -> together(() -> tea.moveOneTo(jam), () -> oats.moveOneTo(rice));
            case "queue" -> queue(tea);
            case "order" -> {
                if (clings(tea, jam) & clings(jam, tea)) System.out.println("two moves lock in opposite orders");
            }
            default -> {
                rice.sell();
                rush(() -> tea.moveOneTo(jam), jam::sell);
                rush(() -> tea.moveOneTo(jam), tea::sell);
                rush(tea::sell, tea::items);
            }
        }
        System.out.println("tea " + tea.items() + ", jam " + jam.items() + ", journal " + entries);
        if (args[0].equals("apart")) System.out.println(tookTurns ? "one at a time" : "side by side");
        if (args[0].equals("morning")) System.out.println("the screen shows " + SCREEN.shown);
    }
}

/** The one screen in the shop's window. */
class Screen {
    final ReentrantLock lock = new ReentrantLock();
    int shown;
    boolean isFussy;

    /** Locks the screen, and only then asks what to show on it. */
    void redraw(IntSupplier count) {
        lock.lock();
        try {
            Shop.dawdle();
            shown = count.getAsInt();
            if (isFussy && shown != 100 - Shop.entries.get()) System.out.println("an old count was shown");
        } finally {
            lock.unlock();
        }
    }
}
