// The classes of java.util.concurrent, each carrying plain, mutable objects between threads.
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.function.*;
import java.util.stream.IntStream;

public class Library {
    static final int COUNT = 200;

    static class Box implements Comparable<Box> {
        int value;

        Box(int value) { this.value = value; }

        public int compareTo(Box other) { return value - other.value; }
    }

    interface Task { void run(int index) throws Exception; }

    interface Source { Box get(int index) throws Exception; }

    static void inThreads(int count, Task task) throws Exception {
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int index = i;
            threads.add(new Thread(() -> {
                try {
                    task.run(index);
                } catch (Exception e) {
                    throw new AssertionError(e);
                }
            }));
        }
        threads.forEach(Thread::start);
        for (Thread thread : threads) thread.join();
    }

    static void show(Object name, long value) {
        System.out.println((name instanceof String ? name : name.getClass().getSimpleName()) + " " + value);
    }

    /** One thread makes boxes, and another adds them up as they arrive. */
    static void carry(Object name, Task put, Source take) throws Exception {
        Box sum = new Box(0);
        inThreads(2, role -> {
            for (int i = 0; i < COUNT; i++) {
                if (role == 0) { put.run(i); continue; }
                Box box;
                while ((box = take.get(i)) == null) Thread.yield();
                sum.value += box.value++;
            }
        });
        show(name, sum.value);
    }

    static void guard(Object name, Task lock, Task unlock) throws Exception {
        Box total = new Box(0);
        inThreads(3, me -> {
            for (int i = 0; i < COUNT; i++) {
                lock.run(i);
                total.value++;
                if (i % 16 == 0) Thread.yield();
                unlock.run(i);
            }
        });
        show(name, total.value);
    }

    static void meet(Object name, Task arrive) throws Exception {
        int[] parts = new int[3], sums = new int[3];
        inThreads(3, me -> {
            parts[me] = me + 1;
            arrive.run(me);
            sums[me] = parts[0] + parts[1] + parts[2];
        });
        show(name, sums[0] + sums[1] + sums[2]);
    }

    static void execute(ExecutorService pool) throws Exception {
        List<Future<Box>> futures = new ArrayList<>();
        for (int i = 0; i < COUNT; i++) {
            Box box = new Box(i);
            futures.add(pool.submit(() -> { box.value *= 2; return box; }));
        }
        int sum = 0;
        for (Future<Box> future : futures) sum += future.get().value;
        pool.shutdown();
        show(pool, pool.awaitTermination(1, TimeUnit.MINUTES) ? sum : -1);
    }

    static class Fib extends RecursiveAction {
        int n, result;

        Fib(int n) { this.n = n; }

        protected void compute() {
            if (n < 2) { result = n; return; }
            Fib a = new Fib(n - 1), b = new Fib(n - 2);
            invokeAll(a, b);
            result = a.result + b.result;
        }
    }

    public static void main(String[] args) throws Exception {
        for (BlockingQueue<Box> queue : List.<BlockingQueue<Box>>of(new ArrayBlockingQueue<>(4),
                new LinkedBlockingQueue<>(4), new LinkedBlockingDeque<>(4), new SynchronousQueue<>(),
                new LinkedTransferQueue<>(), new PriorityBlockingQueue<>())) {
            carry(queue, i -> queue.put(new Box(i)), i -> queue.poll(1, TimeUnit.MILLISECONDS));
        }
        for (Queue<Box> queue : List.<Queue<Box>>of(new ConcurrentLinkedQueue<>(), new ConcurrentLinkedDeque<>())) {
            carry(queue, i -> queue.add(new Box(i)), i -> queue.poll());
        }
        for (Map<Integer, Box> map : List.<Map<Integer, Box>>of(new ConcurrentHashMap<>(),
                new ConcurrentSkipListMap<>(), new Hashtable<>())) {
            carry(map, i -> map.put(i, new Box(i)), map::get);
        }
        List<Box> list = new CopyOnWriteArrayList<>();
        carry(list, i -> list.add(new Box(i)), i -> i < list.size() ? list.get(i) : null);
        AtomicReferenceArray<Box> cells = new AtomicReferenceArray<>(COUNT);
        carry(cells, i -> cells.lazySet(i, new Box(i)), cells::get);
        Exchanger<Box> exchanger = new Exchanger<>();
        carry(exchanger, i -> exchanger.exchange(new Box(i)), i -> exchanger.exchange(null));

        for (Lock lock : List.of(new ReentrantLock(), new ReentrantLock(true),
                new ReentrantReadWriteLock().writeLock(), new StampedLock().asWriteLock())) {
            guard(lock, i -> lock.lock(), i -> lock.unlock());
        }
        Semaphore semaphore = new Semaphore(1);
        guard(semaphore, i -> semaphore.acquire(), i -> semaphore.release());
        AtomicBoolean taken = new AtomicBoolean();
        guard(taken, i -> { while (!taken.compareAndSet(false, true)) Thread.yield(); }, i -> taken.set(false));

        CountDownLatch latch = new CountDownLatch(3);
        meet(latch, i -> { latch.countDown(); latch.await(); });
        CyclicBarrier barrier = new CyclicBarrier(3);
        meet(barrier, i -> barrier.await());
        Phaser phaser = new Phaser(3);
        meet(phaser, i -> phaser.arriveAndAwaitAdvance());

        execute(Executors.newFixedThreadPool(3));
        execute(Executors.newCachedThreadPool());
        execute(Executors.newScheduledThreadPool(2));
        execute(new ForkJoinPool(3));
        Fib fib = new Fib(14);
        new ForkJoinPool(3).invoke(fib);
        show(fib, fib.result);
        UnaryOperator<Box> twice = box -> { box.value *= 2; return box; };
        show("CompletableFuture", CompletableFuture.supplyAsync(() -> new Box(3))
            .thenApplyAsync(twice).thenApplyAsync(twice).join().value);
        int[] squares = new int[COUNT];
        IntStream.range(0, COUNT).parallel().forEach(i -> squares[i] = i * i);
        long sum = 0;
        for (int square : squares) sum += square;
        show("parallel stream", sum);
        LongAdder adder = new LongAdder();
        inThreads(3, me -> { for (int i = 0; i < COUNT; i++) adder.add(i); });
        show(adder, adder.sum());
    }
}
