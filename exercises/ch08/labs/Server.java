import java.io.InputStream;
import java.lang.reflect.Method;

/** Deploys an application again and again, each time in a new loader, and sends it requests. */
class Server {
    static int scans;

    /** Finds an application's handler. In a real server this is slow. */
    static Method scan(Class<?> application) {
        scans++;
        for (Method method : application.getDeclaredMethods()) {
            if (method.getName().equals("handle")) return method;
        }
        throw new AssertionError("no handler");
    }

    public static class Shop {
        public static String handle(String path) {
            if (Thread.currentThread().getContextClassLoader() != Shop.class.getClassLoader()) {
                return "the context loader is not mine";
            }
            if (path.equals("/broken")) throw new IllegalStateException("out of stock");
            return "page " + path;
        }
    }

    static class Deployment extends ClassLoader {
        Class<?> define(byte[] bytes) { return defineClass(null, bytes, 0, bytes.length); }
    }

    static void expect(Object actual, Object wanted) {
        if (!actual.equals(wanted)) throw new AssertionError("got " + actual + " and not " + wanted);
    }

    static void deploy(Container container, byte[] bytes, boolean collect) {
        Class<?> shop = new Deployment().define(bytes);
        expect(container.serve(shop, "/hats"), "page /hats");
        if (collect) System.gc();
        expect(container.serve(shop, "/broken"), "error");
    }

    public static void main(String[] args) throws Exception {
        byte[] bytes;
        try (InputStream in = Server.class.getResourceAsStream("Server$Shop.class")) {
            bytes = in.readAllBytes();
        }
        Container container = new Container();
        int deployments = Integer.parseInt(args[0]);
        for (int i = 0; i < deployments; i++) deploy(container, bytes, i == 0);
        System.gc();
        System.out.println(scans + " scans");
        System.out.println(container.failures().size() + " of " + container.failures().get(0));
    }
}
