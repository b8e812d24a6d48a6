// Locks under strain. A lost wake-up is a hang, and any other fault changes a number.
// args: 200
import java.util.*;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

public class Stress {
    interface Task { void run(int index) throws InterruptedException; }

    static class Cell {
        int count, hash;
    }

    static List<Thread> start(int count, Task task) {
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int index = i;
            threads.add(new Thread(null, () -> {
                try {
                    task.run(index);
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
            }, "worker", 256 << 10));
        }
        threads.forEach(Thread::start);
        return threads;
    }

    static void join(List<Thread> threads) throws InterruptedException {
        for (Thread thread : threads) thread.join();
    }

    /** All the threads wait on one object while it is moved, and then all fight for it. */
    static void crowd(int size) throws InterruptedException {
        Cell gate = new Cell(), arrived = new Cell();
        List<Thread> threads = start(size, me -> {
            synchronized (gate) {
                synchronized (arrived) { if (++arrived.count == size) arrived.notify(); }
                while (gate.count == 0) gate.wait();
                gate.count++;
            }
        });
        synchronized (arrived) { while (arrived.count < size) arrived.wait(); }
        System.gc();
        synchronized (gate) {
            gate.count = 1;
            gate.notifyAll();
            while (threads.get(0).getState() != Thread.State.BLOCKED) Thread.yield();
            threads.get(size / 2).interrupt(); // too late: it has been notified
            System.gc();
        }
        join(threads);
        System.out.println("everybody woke: " + (gate.count == size + 1));
    }

    /** Young objects are locked, nested, hashed and waited on, while garbage keeps them moving. */
    static void churn() throws InterruptedException {
        Cell[] cells = new Cell[2000];
        Arrays.setAll(cells, i -> new Cell());
        join(start(4, me -> {
            for (int i = 0; i < 20_000; i++) {
                Cell cell = cells[i / 10];
                int early = i % 7 == me ? System.identityHashCode(cell) : 0;
                synchronized (cell) {
                    int count = cell.count;
                    byte[] garbage = new byte[600];
                    synchronized (garbage) {
                        synchronized (cell) { if (cell.hash == 0) cell.hash = cell.hashCode(); }
                    }
                    if (i % 500 == me) Thread.yield();
                    cell.count = count + 1;
                    if (i % 2500 == me) cell.wait(1);
                    if (early != 0 && early != cell.hash || !Thread.holdsLock(cell)) cell.count = -1;
                }
            }
        }));
        System.gc();
        System.out.println("intact: " + Arrays.stream(cells).filter(it -> it.count == 40 && it.hash == it.hashCode()).count());
    }

    /** Each token comes with one notify, which a taker that is being interrupted must not swallow. */
    static void tokens() throws InterruptedException {
        Cell shelf = new Cell();
        List<Thread> takers = start(6, me -> {
            for (int taken = 0; taken < 100; ) {
                synchronized (shelf) {
                    try {
                        while (shelf.count == 0) shelf.wait(me % 2 * 3_600_000L);
                        shelf.count--;
                        taken++;
                    } catch (InterruptedException e) {
                        if (!Thread.holdsLock(shelf)) throw e;
                    }
                }
            }
        });
        for (int i = 0; i < 600; i++) {
            takers.get(i % 6).interrupt();
            synchronized (shelf) { shelf.count++; shelf.notify(); }
            if (i % 3 == 0) Thread.yield();
        }
        join(takers);
        System.out.println("tokens left: " + shelf.count);
    }

    /** Every interrupt must end exactly one wait, sleep or park, however its timeout falls. */
    static void interrupts() throws InterruptedException {
        AtomicInteger heard = new AtomicInteger();
        Object lock = new Object();
        List<Thread> sleeper = start(1, me -> {
            for (int turn = 0; heard.get() < 150; turn++) {
                long millis = turn % 2 == 0 ? 1 : 3_600_000;
                try {
                    if (turn % 3 == 0) synchronized (lock) { lock.wait(millis); }
                    else if (turn % 3 == 1) Thread.sleep(millis);
                    else LockSupport.parkNanos(millis * 1_000_000);
                    if (Thread.interrupted()) heard.incrementAndGet();
                } catch (InterruptedException e) {
                    heard.incrementAndGet();
                }
            }
        });
        for (int sent = 1; sent <= 150; sent++) {
            if (sent % 5 == 0) Thread.sleep(1);
            sleeper.get(0).interrupt();
            while (heard.get() < sent) LockSupport.parkNanos(20_000);
        }
        join(sleeper);
        System.out.println("interrupts heard: " + heard);
    }

    static int descend(Object[] locks, int depth) throws InterruptedException {
        synchronized (locks[depth % locks.length]) {
            if (depth > 0) return descend(locks, depth - 1) + 1;
            System.gc();
            locks[1].wait(1);
            return 0;
        }
    }

    public static void main(String[] args) throws InterruptedException {
        crowd(Integer.parseInt(args[0]));
        churn();
        tokens();
        interrupts();
        Object[] locks = { new Object(), new int[0], Stress.class };
        System.out.println("depth: " + descend(locks, 1500) + ", still held: " + Thread.holdsLock(locks[1]));
        Thread daemon = new Thread(() -> { synchronized (locks) { while (true) LockSupport.park(); } });
        daemon.setDaemon(true);
        daemon.start();
    }
}
