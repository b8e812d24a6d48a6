// output: none
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;

public class BufferPools {
    public static void main(String[] args) {
        // ANCHOR: pools
        var pool = ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
            .filter(it -> it.getName().equals("direct")).findAny().orElseThrow();
        long count = pool.getCount(), bytes = pool.getMemoryUsed();
        ByteBuffer[] kept = {ByteBuffer.allocateDirect(1000), ByteBuffer.allocateDirect(24)};
        System.out.println(pool.getCount() - count + " more buffers");
        System.out.println(pool.getMemoryUsed() - bytes + " more bytes");
        // ANCHOR_END: pools
    }
}
