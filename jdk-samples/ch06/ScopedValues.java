// jdk: 25
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** Values that are bound for one call, and memory that is closed under a reader's feet. */
public class ScopedValues {
    static final ScopedValue<String> USER = ScopedValue.newInstance();

    public static void main(String[] args) throws Exception {
        ScopedValue.where(USER, "outer").run(() -> {
            ScopedValue.where(USER, "inner").run(() -> System.out.println(USER.get()));
            System.gc();
            System.out.println(USER.get());
        });
        System.out.println(USER.isBound());

        Arena arena = Arena.ofShared();
        MemorySegment segment = arena.allocate(1 << 20);
        Thread reader = Thread.ofPlatform().start(() -> {
            try {
                while (true) segment.get(ValueLayout.JAVA_LONG, 4096);
            } catch (IllegalStateException e) {
                System.out.println(e.getMessage());
            }
        });
        Thread.sleep(20);
        arena.close();
        reader.join();
    }
}
