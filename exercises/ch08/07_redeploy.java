import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.*;

/** Passes requests to applications. labs/Server.java deploys them, and says nothing when one goes. */
class Container {
    private final Map<Class<?>, Method> handlers = new WeakHashMap<>();
    private final Deque<Throwable> recentFailures = new ArrayDeque<>();

    /** Calls the application's handler, with the application's loader as the thread's context loader. */
    String serve(Class<?> application, String path) {
        Method handler = handlers.computeIfAbsent(application, Server::scan);
        Thread.currentThread().setContextClassLoader(application.getClassLoader());
        try {
            return (String) handler.invoke(null, path);
        } catch (InvocationTargetException | IllegalAccessException failure) {
            recentFailures.add(failure.getCause());
            if (recentFailures.size() > 5) recentFailures.remove();
            return "error";
        }
    }

    /** The last five failures, for the status page. */
    List<String> failures() {
        return recentFailures.stream().map(String::valueOf).toList();
    }
}
