import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.*;

/** Passes requests to applications. labs/Server.java deploys them, and says nothing when one goes. */
class Container {
    // SOLUTION
    private final ClassValue<Method> handlers = new ClassValue<>() {
        @Override protected Method computeValue(Class<?> application) { return Server.scan(application); }
    };
    private final Deque<String> recentFailures = new ArrayDeque<>();
    // STARTER
    // private final Map<Class<?>, Method> handlers = new WeakHashMap<>();
    // private final Deque<Throwable> recentFailures = new ArrayDeque<>();
    // END

    /** Calls the application's handler, with the application's loader as the thread's context loader. */
    String serve(Class<?> application, String path) {
        // SOLUTION
        Method handler = handlers.get(application);
        ClassLoader previous = Thread.currentThread().getContextClassLoader();
        // STARTER
        // Method handler = handlers.computeIfAbsent(application, Server::scan);
        // END
        Thread.currentThread().setContextClassLoader(application.getClassLoader());
        try {
            return (String) handler.invoke(null, path);
        } catch (InvocationTargetException | IllegalAccessException failure) {
            // SOLUTION
            recentFailures.add(String.valueOf(failure.getCause()));
            // STARTER
            // recentFailures.add(failure.getCause());
            // END
            if (recentFailures.size() > 5) recentFailures.remove();
            return "error";
        // SOLUTION
        } finally {
            Thread.currentThread().setContextClassLoader(previous);
        // END
        }
    }

    /** The last five failures, for the status page. */
    List<String> failures() {
        return recentFailures.stream().map(String::valueOf).toList();
    }
}
