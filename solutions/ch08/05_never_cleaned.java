import java.lang.ref.Cleaner;
import java.util.Queue;

/** Borrows a port from a pool, and gives it back when it is closed or forgotten. */
class Connection implements AutoCloseable {
    private static final Cleaner CLEANER = Cleaner.create();

    private final int port;
    private final Cleaner.Cleanable cleanable;

    Connection(Queue<Integer> pool) {
        // SOLUTION
        int borrowed = pool.remove();
        port = borrowed;
        cleanable = CLEANER.register(this, () -> pool.add(borrowed));
        // STARTER
        // port = pool.remove();
        // cleanable = CLEANER.register(this, () -> pool.add(port));
        // END
    }

    int port() {
        return port;
    }

    @Override public void close() {
        cleanable.clean();
    }
}
