// hide: ModuleLayers$Client
import java.io.*;
import java.lang.module.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;

/** The VM enforces the edges of a module graph that is built while the program runs. */
public class ModuleLayers {
    /** Its name is rewritten to put it in the package "Module", since a module needs one. */
    public static class Client implements Runnable {
        public void run() { System.out.println(java.sql.Date.class.getName()); }
    }

    static class Loader extends ClassLoader {
        Class<?> client() throws IOException {
            byte[] bytes = Files.readAllBytes(Path.of("hidden/ModuleLayers$Client.class"));
            bytes = new String(bytes, StandardCharsets.ISO_8859_1)
                .replace("ModuleLayers$Client", "Module/ayers$Client")
                .getBytes(StandardCharsets.ISO_8859_1);
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    static ModuleLayer.Controller define(String name, Loader loader) {
        ModuleDescriptor descriptor = ModuleDescriptor.newModule(name).exports("Module").build();
        ModuleReference reference = new ModuleReference(descriptor, null) {
            public ModuleReader open() { throw new UnsupportedOperationException(); }
        };
        ModuleFinder finder = new ModuleFinder() {
            public Optional<ModuleReference> find(String it) {
                return Optional.of(reference).filter(found -> it.equals(name));
            }
            public Set<ModuleReference> findAll() { return Set.of(reference); }
        };
        ModuleLayer boot = ModuleLayer.boot();
        Configuration graph = boot.configuration().resolve(finder, ModuleFinder.of(), Set.of(name));
        try {
            return ModuleLayer.defineModules(graph, List.of(boot), it -> loader);
        } catch (LayerInstantiationException e) {
            System.out.println(e.getMessage());
            return null;
        }
    }

    public static void main(String[] args) throws Exception {
        for (boolean reads : new boolean[] {false, true}) {
            Loader loader = new Loader();
            ModuleLayer.Controller layer = define("client", loader);
            Class<?> client = loader.client();
            System.out.println(client.getModule());
            if (reads) layer.addReads(client.getModule(), java.sql.Date.class.getModule());
            try {
                ((Runnable) client.getConstructor().newInstance()).run();
            } catch (IllegalAccessError e) {
                System.out.println(e.getMessage());
            }
        }

        Loader crowded = new Loader(), early = new Loader();
        define("first", crowded);
        define("first", crowded);
        define("second", crowded);
        early.client();
        define("late", early);
    }
}
