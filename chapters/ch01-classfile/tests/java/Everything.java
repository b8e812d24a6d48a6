import java.lang.annotation.*;
import java.util.*;
import java.util.function.*;

/** Uses every attribute that javac writes for a class, including some that the JDK never uses. */
@Deprecated(since = "9")
@Values(b = 1, c = 'x', s = "a\n", k = int[].class, e = ElementType.TYPE, n = @Deprecated,
        array = {1, 2}, l = 4, d = 1e10, f = 1.5f, z = true, h = 3)
public sealed abstract class Everything<@Use X extends @Use Comparable<X> & Cloneable, Y>
        extends @Use ArrayList<@Use X> implements @Use Runnable, Cloneable permits Child {
    record Pair<Z>(@Hidden int a, @Use Z b) {}
    class Inner<Q> { Everything<X, Y>.@Use Inner<? super Q> next; }

    static final char C = '\u4e2d';
    static final boolean B = true;
    static final String S = "a\tb'\"\\\u00e9\u4e2d\0\u007f\u0085 \ud800 \ud83d\ude00 ";
    static final long L = 1;
    static final float F = 1e-5f;
    static final double D = 1.25e23;
    @Use List<@Use ? extends int @Use []> field;

    <@Use E extends @Use Exception> @Use int method(
            @Use Everything<X, Y> this, @Hidden final int n, @Use String... rest)
            throws @Use E, java.io.IOException {
        int i = n;
        @Use List<String> list = new @Use ArrayList<@Use String>();
        try (@Use AutoCloseable resource = null) {
            switch (i) { case 1: case 2: case 3: i += 1000; }
            switch (i) { case -1: case 200: i++; }
        } catch (@Use Exception e) {
            i = list.size();
        } finally {
            i--;
        }
        Supplier<String> lambda = () -> "x" + rest.length;
        Supplier<Object> constructor = @Use Object::new;
        Function<List<String>, Object> reference = @Use List<String>::size;
        Supplier<Object> generic = Collections::<@Use String>emptyList;
        Object object = new int[1][2];
        object = (@Use String) (Object) new long[3];
        Collections.<@Use String>emptyList();
        new Object() {};
        return object instanceof @Use String ? 1 : 0;
    }

    static { System.out.println(); }
}

final class Child extends Everything<Key, String> { public void run() {} }

interface Key extends Comparable<Key>, Cloneable { default void touch() {} }

@interface Values {
    byte b() default 2;
    int[] array() default {1};
    char c(); String s(); Class<?> k(); ElementType e(); Deprecated n();
    long l(); double d(); float f(); boolean z(); short h();
}

@interface Hidden {}

@Target({ElementType.TYPE_USE, ElementType.TYPE_PARAMETER})
@Retention(RetentionPolicy.RUNTIME)
@interface Use {}
