/** Later JDKs read fields through method handles, even in a program that has made none. */
public class FieldFirst {
    static long answer = 42;

    public static void main(String[] args) throws ReflectiveOperationException {
        System.out.println(FieldFirst.class.getDeclaredField("answer").get(null));
    }
}
