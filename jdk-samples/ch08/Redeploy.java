// flags: -XX:MaxMetaspaceSize=24m
// args: 6000
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.function.Supplier;

/** Loads one class over and over, each time in a new loader, and finds what keeps a loader alive. */
public class Redeploy {
    public static class App implements Supplier<Object> {
        static final int[] DATA = new int[1000];

        public Object get() {
            return new IllegalStateException("from the app");
        }
    }

    static class Loader extends ClassLoader {
        static byte[] bytes;

        @SuppressWarnings("unchecked")
        Supplier<Object> deploy() throws ReflectiveOperationException {
            Class<?> app = defineClass("Redeploy$App", bytes, 0, bytes.length);
            return (Supplier<Object>) app.getConstructor().newInstance();
        }
    }

    // ANCHOR: keeping
    static Object kept;

    static WeakReference<Loader> deployKeeping(String what) throws ReflectiveOperationException {
        var loader = new Loader();
        var app = loader.deploy();
        kept = switch (what) {
            case "an instance" -> app;
            case "its class" -> app.getClass();
            case "an array of it" -> java.lang.reflect.Array.newInstance(app.getClass(), 1);
            case "its exception" -> app.get();
            default -> null;
        };
        return new WeakReference<>(loader);
    }
    // ANCHOR_END: keeping

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        try (var in = Redeploy.class.getResourceAsStream("Redeploy$App.class")) {
            Loader.bytes = in.readAllBytes();
        }
        String[] keepers = {"an instance", "its class", "an array of it", "its exception", "nothing"};
        for (String what : keepers) {
            var loader = deployKeeping(what);
            System.gc();
            System.out.println("keeping " + what + ": " + (loader.get() == null ? "unloaded" : "loaded"));
        }
        int deployed = 0;
        while (deployed < Integer.parseInt(args[0]) && new Loader().deploy().get() != null) deployed++;
        System.out.println(deployed + " deployments");
    }
}
