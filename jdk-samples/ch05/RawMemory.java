// keep: =
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import sun.misc.Unsafe;

/** Fields, arrays and native memory, reached by offset. */
public class RawMemory {
    static String motto = "old";
    boolean flag;
    char letter = 'a';
    long total = 7;
    Object friend;

    static abstract class Shapeless {}

    public static void main(String[] args) throws Exception {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Unsafe u = (Unsafe) instance.get(null);

        RawMemory raw = (RawMemory) u.allocateInstance(RawMemory.class);
        System.out.println("with no constructor, total = " + raw.total);
        long total = u.objectFieldOffset(RawMemory.class.getDeclaredField("total"));
        long friend = u.objectFieldOffset(RawMemory.class.getDeclaredField("friend"));
        u.putBooleanVolatile(raw, u.objectFieldOffset(RawMemory.class.getDeclaredField("flag")), true);
        u.putChar(raw, u.objectFieldOffset(RawMemory.class.getDeclaredField("letter")), '\uffff');
        System.out.println("flag = " + raw.flag + ", letter = " + (int) raw.letter);
        System.out.println("swapped = " + u.compareAndSwapLong(raw, total, 0, -1)
                + ", " + u.compareAndSwapLong(raw, total, 0, 5) + ", " + raw.total);
        u.compareAndSwapObject(raw, friend, null, new StringBuilder("moved"));
        System.gc();
        System.out.println("friend = " + u.getAndSetObject(raw, friend, null));

        Field field = RawMemory.class.getDeclaredField("motto");
        u.putObject(u.staticFieldBase(field), u.staticFieldOffset(field), "new");
        System.out.println("motto = " + motto);

        long block = u.allocateMemory(8);
        u.setMemory(block, 8, (byte) 1);
        block = u.reallocateMemory(block, 1 << 20);
        u.putInt(block + 1, 0x05040302);
        byte[] bytes = new byte[6];
        u.copyMemory(null, block, bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, 6);
        u.freeMemory(block);
        System.out.println("bytes = " + Arrays.toString(bytes));

        ByteBuffer buffer = ByteBuffer.allocateDirect(64).order(ByteOrder.BIG_ENDIAN);
        buffer.asIntBuffer().put(new int[] {1, 2, 3, 4, 5, 6, 7, 8});
        System.out.println("big-endian = " + buffer.get(3) + ", " + buffer.get(31));

        try {
            u.allocateInstance(Shapeless.class);
        } catch (InstantiationException e) {
            System.out.println("abstract = " + e);
        }
        try {
            u.allocateMemory(1L << 60);
        } catch (OutOfMemoryError e) {
            System.out.println("too much = " + e.getClass().getName());
        }
    }
}
