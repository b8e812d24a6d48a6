import java.net.*;
import java.nio.file.*;
import java.util.ServiceLoader;

public class Context {
    public interface Driver {}
    public static class Tiny implements Driver {}

    static long drivers() { return ServiceLoader.load(Driver.class).stream().count(); }

    public static void main(String[] args) throws Exception {
        Path plugin = Path.of("target/plugin");
        Path services = Files.createDirectories(plugin.resolve("META-INF/services"));
        Files.writeString(services.resolve("Context$Driver"), "Context$Tiny");
        URL[] urls = {plugin.toUri().toURL()};
        var loader = new URLClassLoader(urls, Context.class.getClassLoader());

        System.out.println("drivers before: " + drivers());
        Thread.currentThread().setContextClassLoader(loader);
        System.out.println("drivers after:  " + drivers());
    }
}
