import java.io.*;
import java.util.*;

/** Links each case of a batch in a loader of its own, runs none of it, and prints the verdicts. */
public class Judge extends ClassLoader {
    final Map<String, byte[]> files = new LinkedHashMap<>();

    Judge() {
        super("app", getSystemClassLoader());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        byte[] bytes = files.get(name);
        if (bytes == null) return super.loadClass(name, resolve);
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
    }

    String verdict() throws ClassNotFoundException {
        try {
            // Reflection links a class, and does not initialise it.
            Class.forName(files.keySet().iterator().next(), false, this).getDeclaredFields();
            return "ok";
        } catch (LinkageError | SecurityException e) {
            return e.toString().lines().findFirst().get().replaceAll(" @\\p{XDigit}+", "");
        }
    }

    public static void main(String[] args) throws Exception {
        var batch = new DataInputStream(new BufferedInputStream(new FileInputStream(args[0])));
        for (int count; (count = batch.read()) > 0; ) {
            Judge judge = new Judge();
            while (count-- > 0) {
                String name = new String(batch.readNBytes(batch.readInt()), "UTF-8");
                judge.files.put(name.replace('/', '.'), batch.readNBytes(batch.readInt()));
            }
            System.out.println(judge.verdict());
        }
    }
}
