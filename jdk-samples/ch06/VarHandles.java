import java.lang.invoke.*;
import java.nio.*;

/** Fields, elements and bytes, read and written through signature polymorphic calls. */
public class VarHandles {
    static double shared = 1.5;
    int count;
    boolean flag;
    String name = "old";

    public static void main(String[] args) throws Throwable {
        MethodHandles.Lookup in = MethodHandles.lookup();
        VarHandle count = in.findVarHandle(VarHandles.class, "count", int.class);
        VarHandle flag = in.findVarHandle(VarHandles.class, "flag", boolean.class);
        VarHandle name = in.unreflectVarHandle(VarHandles.class.getDeclaredField("name"));
        VarHandle shared = in.findStaticVarHandle(VarHandles.class, "shared", double.class);
        VarHandles it = new VarHandles();

        Runnable work = () -> { for (int i = 0; i < 1000; i++) count.getAndAdd(it, 1); };
        Thread other = new Thread(work);
        other.start();
        work.run();
        other.join();
        System.out.println((int) count.getVolatile(it) + " " + (long) count.get(it) + " " + count.getAcquire(it));
        System.out.println(name.compareAndSet(it, "old", "new") + " " + name.compareAndSet(it, "old", "newer") + " " + it.name);
        System.out.println((boolean) flag.getAndBitwiseXor(it, true) + " " + it.flag);
        System.out.println((double) shared.getAndAdd(2) + " " + VarHandles.shared);
        System.out.println((String) name.toMethodHandle(VarHandle.AccessMode.GET_AND_SET).invokeExact(it, "last"));

        short[] shorts = {1, -2};
        System.out.println((short) MethodHandles.arrayElementVarHandle(short[].class).compareAndExchange(shorts, 1, (short) -2, (short) 9) + " " + shorts[1]);
        byte[] bytes = {1, 2, 3, 4, 5, 6, 7, 8, 9};
        System.out.println(Long.toHexString((long) MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN).get(bytes, 1)));

        Runnable[] mistakes = {
            () -> count.set(it, "text"),
            () -> count.get((VarHandles) null),
            () -> name.getAndAdd(it, "more"),
            () -> name.set(it, (Object) 1),
            () -> { long wide = (long) count.withInvokeExactBehavior().get(it); },
            () -> MethodHandles.arrayElementVarHandle(Object[].class).set((Object[]) new String[1], 0, (Object) 1),
        };
        for (Runnable mistake : mistakes) {
            try {
                mistake.run();
            } catch (RuntimeException e) {
                System.out.println(e.getClass().getName());
            }
        }
    }
}
