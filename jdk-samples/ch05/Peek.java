import java.lang.reflect.Field;
import sun.misc.Unsafe;

public class Peek {
    public static void main(String[] args) throws Exception {
        // ANCHOR: peek
        Field field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        Unsafe unsafe = (Unsafe) field.get(null);

        long offset = unsafe.objectFieldOffset(Integer.class.getDeclaredField("value"));
        System.out.println(offset);

        unsafe.putInt(Integer.valueOf(4), offset, 5);
        Integer sum = 2 + 2;
        System.out.println(sum);
        // ANCHOR_END: peek
    }
}
