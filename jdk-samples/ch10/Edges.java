// Each rule of happens-before, used to hand one plain field from a thread to another.
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.Cleaner;
import java.util.concurrent.CountDownLatch;

public class Edges {
    static class Note {
        int text;
        boolean guarded, released;
        volatile boolean ready, relayed;
    }

    static class Lazy {
        static int text = 42;
    }

    static Thread start(Runnable body) {
        Thread thread = new Thread(body);
        thread.start();
        return thread;
    }

    static void show(String rule, int text) {
        System.out.println(rule + ": " + text);
    }

    // ANCHOR: some
    static void byVolatile(Note note) {
        start(() -> { note.text = 42; note.ready = true; });
        while (!note.ready) Thread.yield();
        show("volatile", note.text);
    }

    static void byJoin(Note note) throws Exception {
        start(() -> note.text = 42).join();
        show("join", note.text);
    }

    static void byTransitivity(Note note) {
        start(() -> { note.text = 42; note.ready = true; });
        start(() -> { while (!note.ready) Thread.yield(); note.relayed = true; });
        while (!note.relayed) Thread.yield();
        show("transitivity", note.text);
    }
    // ANCHOR_END: some

    static void byMonitor(Note note) throws Exception {
        start(() -> {
            note.text = 42;
            synchronized (note) { note.guarded = true; note.notify(); }
        });
        synchronized (note) { while (!note.guarded) note.wait(); }
        show("monitor", note.text);
    }

    static void byStart(Note note) throws Exception {
        note.text = 42;
        start(() -> show("start", note.text)).join();
    }

    static void byDeath(Note note, Note other) {
        Thread first = start(() -> note.text = 42);
        while (first.isAlive()) Thread.yield();
        show("isAlive", note.text);
        Thread second = start(() -> other.text = 42);
        while (second.getState() != Thread.State.TERMINATED) Thread.yield();
        show("getState", other.text);
    }

    static void byInterrupt(Note note) {
        Thread main = Thread.currentThread();
        start(() -> { note.text = 42; main.interrupt(); });
        try {
            Thread.sleep(Long.MAX_VALUE);
        } catch (InterruptedException e) {
            show("interrupt", note.text);
        }
    }

    static void byRelease(Note note) throws Exception {
        VarHandle flag = MethodHandles.lookup().findVarHandle(Note.class, "released", boolean.class);
        start(() -> { note.text = 42; flag.setRelease(note, true); });
        while (!(boolean) flag.getAcquire(note)) Thread.yield();
        show("release and acquire", note.text);
    }

    static void byInitializer() throws Exception {
        Thread other = start(() -> { if (Lazy.text != 42) throw new AssertionError(); });
        show("class initialisation", Lazy.text);
        other.join();
    }

    static void byCollection(Note note) throws Exception {
        CountDownLatch cleaned = new CountDownLatch(1);
        Object[] owner = { new Object() };
        Cleaner.create().register(owner[0], () -> { show("cleaner", note.text); cleaned.countDown(); });
        note.text = 42;
        owner[0] = null;
        System.gc();
        cleaned.await();
    }

    public static void main(String[] args) throws Exception {
        byMonitor(new Note());
        byVolatile(new Note());
        byStart(new Note());
        byJoin(new Note());
        byDeath(new Note(), new Note());
        byInterrupt(new Note());
        byTransitivity(new Note());
        byRelease(new Note());
        byInitializer();
        byCollection(new Note());
        Note blank = new Note(), last = new Note();
        start(() -> show("default value", blank.text)).join();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> show("shutdown hook", last.text)));
        start(() -> last.text = 42);
    }
}
