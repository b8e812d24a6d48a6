/** Up to JDK 19, one thread can freeze another. Later JDKs refuse, or have no such method. */
public class Suspended {
    static volatile long count;
    static volatile boolean done;

    /** Calls a method of a thread, if this JDK lets us. */
    static boolean call(Thread thread, String name) {
        try {
            Thread.class.getMethod(name).invoke(thread);
            return true;
        } catch (ReflectiveOperationException e) {
            System.out.println("no " + name + ": " + (e.getCause() == null ? e : e.getCause()).getClass());
            return false;
        }
    }

    public static void main(String[] args) throws Exception {
        Thread counter = new Thread(() -> {
            while (!done) count++;
        });
        counter.start();
        if (call(counter, "suspend")) {
            long before = count;
            System.gc();
            Thread.sleep(50);
            System.out.println("frozen, even through a collection: " + (count == before));
            call(counter, "resume");
            while (count == before) Thread.yield();
            System.out.println("counting again");
        }
        done = true;
        counter.join();
        System.out.println("a dead thread is left alone: " + call(counter, "suspend"));

        Thread sleeper = new Thread(() -> call(Thread.currentThread(), "suspend"));
        sleeper.start();
        sleeper.join(50);
        while (sleeper.isAlive()) {
            if (Runtime.version().feature() < 20) call(sleeper, "resume");
            sleeper.join(10);
        }
        System.out.println("a thread that suspended itself has ended");
    }
}
