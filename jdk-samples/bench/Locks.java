// Locks and atomics: monitors on one thread, then four threads that share accounts, a lock and a queue.
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;

public class Locks {
    static final int ROUNDS = 500_000 * Integer.getInteger("scale", 1), THREADS = 4;
    static final ReentrantLock ledger = new ReentrantLock();
    static final AtomicLong transfers = new AtomicLong();
    static long audited;

    static class Account {
        private long balance;

        synchronized void add(long amount) { balance += amount; }

        synchronized long balance() { return balance; }
    }

    static void work(Account[] accounts, int seed) {
        for (int i = 0; i < ROUNDS; i++) {
            accounts[(i + seed) % accounts.length].add(-i);
            accounts[(7 * i + seed) % accounts.length].add(i);
            transfers.incrementAndGet();
            if (i % 8 != 0) continue;
            ledger.lock();
            try {
                audited += i;
            } finally {
                ledger.unlock();
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Account[] accounts = new Account[64];
        for (int i = 0; i < accounts.length; i++) accounts[i] = new Account();
        for (int seed = 0; seed < THREADS; seed++) work(accounts, seed);

        BlockingQueue<Integer> done = new ArrayBlockingQueue<>(1);
        for (int i = 0; i < THREADS; i++) {
            int seed = i;
            new Thread(() -> {
                work(accounts, seed);
                try {
                    done.put(seed);
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
            }).start();
        }
        long checksum = 0;
        for (int i = 0; i < THREADS; i++) checksum += done.take();
        for (Account account : accounts) checksum = 31 * checksum + account.balance();
        System.out.println(checksum + audited + transfers.get());
    }
}
