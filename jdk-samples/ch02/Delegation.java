// hide: Plugin
import java.io.IOException;
import java.nio.file.*;

public class Delegation extends ClassLoader {
    Delegation(String folder, ClassLoader parent) { super(folder, parent); }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        System.out.println(getName() + " is asked for " + name);
        return super.loadClass(name, resolve);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        System.out.println(getName() + " looks for " + name);
        try {
            byte[] bytes = Files.readAllBytes(Path.of(getName(), name + ".class"));
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name);
        }
    }

    public static void main(String[] args) throws Exception {
        var child = new Delegation("hidden", new Delegation("shared", null));
        Class<?> plugin = child.loadClass("Plugin");
        System.out.println("same again: " + (child.loadClass("Plugin") == plugin));
        System.out.println("one Object: " + (plugin.getSuperclass() == Object.class));
    }
}

class Plugin {}
