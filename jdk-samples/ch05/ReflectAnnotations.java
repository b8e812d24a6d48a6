import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;

/** The VM hands annotations over as bytes, and the library reads them through the constant pool. */
public class ReflectAnnotations {
    @Retention(RetentionPolicy.RUNTIME) @Inherited
    @interface Every {
        int small() default 1;
        long large() default 1L << 40;
        float single() default 1.5f;
        double twice() default -0.0;
        String text() default "\0 and \uD83D\uDE00";
        Class<?> type() default int[].class;
        Thread.State[] states() default {Thread.State.NEW};
    }
    @Retention(RetentionPolicy.RUNTIME) @Target(ElementType.TYPE_USE)
    @interface Use { String value(); }
    @interface Dropped {}

    @Every(small = 7, type = void.class) @Dropped
    static class Parent implements @Use("interface") Cloneable {
        @Every(large = -1) List<@Use("argument") String> field;
        @Use("result") int method(int plain, @Every(twice = 2) int marked) throws @Use("thrown") Error {
            return 0;
        }
    }
    static class Child extends Parent {}
    record Pair(@Every(single = 3) @Use("component") int first) {}

    static void show(Every it) {
        System.out.println(List.of(it.small(), it.large(), it.single(), it.twice(),
            it.text().chars().boxed().toList(), it.type(), List.of(it.states())));
    }

    static void show(AnnotatedType type) {
        System.out.println(type.getType() + " is the " + type.getAnnotation(Use.class).value());
    }

    public static void main(String[] args) throws Exception {
        System.out.println(Parent.class.getAnnotations().length);
        show(Child.class.getAnnotation(Every.class));
        show(Parent.class.getAnnotatedInterfaces()[0]);
        Field field = Parent.class.getDeclaredField("field");
        show(field.getAnnotation(Every.class));
        show(((AnnotatedParameterizedType) field.getAnnotatedType()).getAnnotatedActualTypeArguments()[0]);
        Method method = Parent.class.getDeclaredMethod("method", int.class, int.class);
        show(method.getParameters()[1].getAnnotation(Every.class));
        show(method.getAnnotatedReturnType());
        show(method.getAnnotatedExceptionTypes()[0]);
        RecordComponent first = Pair.class.getRecordComponents()[0];
        show(first.getAnnotation(Every.class));
        show(first.getAnnotatedType());
        System.out.println(Every.class.getMethod("large").getDefaultValue());
    }
}
