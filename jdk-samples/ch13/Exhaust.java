// flags: -Xss512k -Xmx64m -XX:MaxMetaspaceSize=32m -XX:MaxDirectMemorySize=1m
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

public class Exhaust extends ClassLoader {
    static int recurse() {
        return recurse() + 1;
    }

    static void hoard(Callable<Object> source) throws Exception {
        List<Object> kept = new ArrayList<>();
        try {
            while (true) kept.add(source.call());
        } catch (VirtualMachineError error) {
            kept = null;
            System.out.println(error);
        }
    }

    public static void main(String[] args) throws Exception {
        byte[] self = Exhaust.class.getResourceAsStream("Exhaust.class").readAllBytes();
        hoard(() -> recurse());
        hoard(() -> new byte[100_000]);
        hoard(() -> ByteBuffer.allocateDirect(1 << 19));
        hoard(() -> new Exhaust().defineClass("Exhaust", self, 0, self.length));
    }
}
