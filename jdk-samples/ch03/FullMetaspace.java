// flags: -XX:MaxMetaspaceSize=32m
import java.util.ArrayList;
import java.util.List;

public class FullMetaspace extends ClassLoader {
    static class Servlet {}

    public static void main(String[] args) throws Exception {
        byte[] bytes = getSystemResourceAsStream("FullMetaspace$Servlet.class").readAllBytes();
        List<Class<?>> deployed = new ArrayList<>();
        try {
            while (true) deployed.add(new FullMetaspace().defineClass(null, bytes, 0, bytes.length));
        } catch (OutOfMemoryError error) {
            System.out.println(error);
        }
    }
}
