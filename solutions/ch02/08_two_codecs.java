import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Loads one plugin from a folder. The program that uses it is labs/Host.java. */
class PluginLoader extends ClassLoader {
    private final Path folder;

    PluginLoader(Path folder, ClassLoader parent) {
        super(parent);
        this.folder = folder;
    }

    // SOLUTION
    @Override protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (name.startsWith("api.")) return getParent().loadClass(name);
        synchronized (getClassLoadingLock(name)) {
            Class<?> known = findLoadedClass(name);
            if (known != null) return known;
            try {
                return findClass(name);
            } catch (ClassNotFoundException notOurs) {
                return getParent().loadClass(name);
            }
        }
    }

    // END
    @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
        try {
            byte[] bytes = Files.readAllBytes(folder.resolve(name.replace('.', '/') + ".class"));
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException absent) {
            throw new ClassNotFoundException(name, absent);
        }
    }
}
