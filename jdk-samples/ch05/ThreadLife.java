import java.util.concurrent.locks.LockSupport;

/** Every state that a thread can be in, and every way to wake it. */
public class ThreadLife {
    static final Object LOCK = new Object();

    static abstract class Sleeper extends Thread {
        abstract void rest() throws InterruptedException;

        @Override public void run() {
            try {
                rest();
                System.out.println("  returned, interrupted: " + isInterrupted());
            } catch (InterruptedException e) {
                System.out.println("  " + e.getMessage() + ", interrupted: " + isInterrupted());
            }
        }
    }

    static void await(Thread thread, Thread.State state) {
        while (thread.getState() != state) Thread.yield();
    }

    static void wake(String how, Thread.State state, Sleeper sleeper) throws Exception {
        sleeper.start();
        await(sleeper, state);
        boolean seen = false;
        for (StackTraceElement frame : sleeper.getStackTrace()) seen |= frame.getMethodName().equals("rest");
        System.out.println(how + ": " + state + ", seen resting: " + seen);
        sleeper.interrupt();
        sleeper.join();
        System.out.println("  " + sleeper.getState() + ", " + sleeper.getStackTrace().length + " frames");
    }

    public static void main(String[] args) throws Exception {
        wake("sleep", Thread.State.TIMED_WAITING, new Sleeper() {
            void rest() throws InterruptedException { sleep(Long.MAX_VALUE); }
        });
        wake("wait", Thread.State.WAITING, new Sleeper() {
            void rest() throws InterruptedException { synchronized (LOCK) { while (true) LOCK.wait(); } }
        });
        wake("park", Thread.State.TIMED_WAITING, new Sleeper() {
            void rest() { while (!isInterrupted()) LockSupport.parkUntil(Long.MAX_VALUE); }
        });

        Thread contender = new Thread("contender") {
            @Override public void run() {
                synchronized (LOCK) { System.out.println("holds the lock: " + holdsLock(LOCK)); }
                throw new IllegalStateException("escaped");
            }
        };
        contender.setUncaughtExceptionHandler(new Thread.UncaughtExceptionHandler() {
            public void uncaughtException(Thread thread, Throwable e) {
                System.out.println(thread.getName() + " died of " + e.getMessage());
            }
        });
        contender.setPriority(3);
        System.out.println(contender.getState() + ", priority " + contender.getPriority());
        synchronized (LOCK) {
            contender.start();
            await(contender, Thread.State.BLOCKED);
            System.out.println("listed: " + Thread.getAllStackTraces().containsKey(contender));
        }
        contender.join();

        LockSupport.unpark(Thread.currentThread());
        LockSupport.park();
        LockSupport.parkUntil(1);
        Thread.currentThread().interrupt();
        try {
            Thread.sleep(0);
        } catch (InterruptedException e) {
            System.out.println("even a sleep of no time is interrupted");
        }

        Thread main = Thread.currentThread(), daemon = new Sleeper() {
            void rest() throws InterruptedException { sleep(Long.MAX_VALUE); }
        };
        daemon.setDaemon(true);
        daemon.start();
        new Sleeper() {
            void rest() throws InterruptedException {
                main.join();
                System.out.println("main is " + main.getState() + ", and the VM waits for us");
            }
        }.start();
    }
}
