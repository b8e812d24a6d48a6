// javac: -XDstringConcat=inline
import java.lang.reflect.Array;
import java.util.Arrays;

/** Every way to misuse java.lang.reflect.Array, and a few ways to use it. */
public class ReflectArrays {
    static Object apply(int operation, Object array, int index) {
        switch (operation) {
            case 0: return Array.get(array, index);
            case 1: return Array.getBoolean(array, index);
            case 2: return Array.getShort(array, index);
            case 3: return Array.getLong(array, index);
            case 4: return Array.getDouble(array, index);
            case 5: Array.setByte(array, index, (byte) -7); break;
            case 6: Array.setChar(array, index, 'x'); break;
            case 7: Array.setFloat(array, index, 2.5f); break;
            case 8: Array.set(array, index, 9); break;
            case 9: Array.set(array, index, null); break;
            default: return Array.getLength(array);
        }
        return Array.get(array, index);
    }

    static void make(Class<?> element, int... lengths) {
        try {
            Object made = lengths.length == 1
                ? Array.newInstance(element, lengths[0]) : Array.newInstance(element, lengths);
            System.out.println(made.getClass().getName() + " " + Arrays.deepToString(new Object[] {made}));
        } catch (RuntimeException e) {
            System.out.println(e.getClass().getName());
        }
    }

    public static void main(String[] args) {
        Object[] arrays = {new boolean[] {true}, new byte[] {-1}, new char[] {'a'}, new short[] {-2},
            new int[] {3}, new long[] {4}, new float[] {5}, new double[] {6}, new String[] {"s"},
            new Number[] {7}, "no array", null};
        for (Object array : arrays) {
            for (int index = 0; index < 2; index++) {
                StringBuilder row = new StringBuilder();
                for (int operation = 0; operation <= 10; operation++) {
                    try {
                        row.append(apply(operation, array, index));
                    } catch (RuntimeException e) {
                        row.append(e.getClass().getSimpleName(), 0, 4);
                    }
                    row.append(' ');
                }
                System.out.println(row.toString().trim());
            }
        }
        make(int.class, 2);
        make(String[].class, 2, 1);
        make(char.class, 0, -1);
        make(int.class, -1);
        make(void.class, 1);
        make(void.class, 1, 1);
        make(null, 1);
        make(int.class);
        make(int[].class, new int[255]);
    }
}
