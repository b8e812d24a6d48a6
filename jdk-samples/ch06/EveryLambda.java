import java.io.*;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;

/** Every shape of lambda and method reference, and every type that can be concatenated. */
public class EveryLambda {
    interface Marker {}
    interface Greeting {
        private String word() { return "hi"; }
        default Supplier<String> later() { return this::word; }
    }
    record All(boolean z, byte b, char c, short s, int i, long j, float f, double d, String l) {}

    static class Child extends EveryLambda implements Greeting {
        String name() { return "child"; }
        Supplier<String> parentName() { return super::name; }
    }

    String name() { return "parent"; }

    public static void main(String[] args) throws Exception {
        long wide = 1L << 40;
        double fraction = args.length + 0.25;
        Child child = new Child();
        Function<EveryLambda, String> unbound = EveryLambda::name;
        IntFunction<int[]> arrays = int[]::new;
        ToLongFunction<String> widened = String::length;
        Consumer<String> ignored = new ArrayList<String>()::add;
        ignored.accept("dropped");
        for (Supplier<?> supplier : List.<Supplier<?>>of(
                () -> wide + fraction, child::name, child.parentName(), child.later(), ArrayList::new,
                () -> unbound.apply(child), () -> arrays.apply(3).length, () -> widened.applyAsLong("four"))) {
            System.out.println(supplier.get());
        }

        Supplier<String> saved = (Supplier<String> & Serializable & Marker) () -> "saved " + fraction;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(saved);
        }
        Object copy = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        System.out.println(((Supplier<?>) copy).get() + " " + (copy instanceof Marker));

        System.out.println((Object) IntStream.range(0, 1000).parallel().boxed()
                .collect(Collectors.groupingBy(n -> n % 3, TreeMap::new, Collectors.summingLong(n -> n))));
        try {
            Stream.of("x").forEach(text -> Integer.parseInt(text));
        } catch (NumberFormatException e) {
            Arrays.stream(e.getStackTrace()).filter(frame -> frame.getClassName().startsWith("Every"))
                    .forEach(frame -> System.out.println(frame.getMethodName().replaceAll("[0-9]", "")));
        }

        All all = new All(true, (byte) -1, '\u4e2d', (short) -2, 3, wide, Float.NaN, -0.0, null);
        String joined = all.z + "\1" + all.b + all.c + all.s + "\2" + all.i + all.j + all.f + all.d + all.l;
        System.out.println(joined.length() + " " + joined.hashCode() + " " + all.toString().hashCode());
        System.out.println(all.equals(new All(true, (byte) -1, '\u4e2d', (short) -2, 3, wide, Float.NaN, -0.0, null)));
    }
}
