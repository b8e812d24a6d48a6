// Sorting: the library's sorts for ints and for objects, and a heapsort of our own.
import java.util.*;

public class Sorting {
    static final int ROUNDS = 9 * Integer.getInteger("scale", 1);

    record Person(String name, int age) {}

    static void sink(int[] heap, int at, int size) {
        int value = heap[at];
        for (int child = 2 * at + 1; child < size; at = child, child = 2 * at + 1) {
            if (child + 1 < size && heap[child + 1] > heap[child]) child++;
            if (heap[child] <= value) break;
            heap[at] = heap[child];
        }
        heap[at] = value;
    }

    static void heapsort(int[] values) {
        for (int at = values.length / 2; at >= 0; at--) sink(values, at, values.length);
        for (int size = values.length - 1; size > 0; size--) {
            int largest = values[0];
            values[0] = values[size];
            values[size] = largest;
            sink(values, 0, size);
        }
    }

    public static void main(String[] args) {
        var random = new Random(7);
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            int[] ours = new int[60_000];
            for (int i = 0; i < ours.length; i++) ours[i] = random.nextInt();
            int[] theirs = ours.clone();
            var people = new ArrayList<Person>();
            for (int i = 0; i < 8000; i++) people.add(new Person(Integer.toHexString(ours[i]), i % 90));

            heapsort(ours);
            Arrays.sort(theirs);
            people.sort(Comparator.comparingInt(Person::age).thenComparing(Person::name));
            if (!Arrays.equals(ours, theirs)) throw new AssertionError("the sorts disagree");
            checksum = 31 * checksum + Arrays.hashCode(ours) + people.get(round).name.hashCode();
        }
        System.out.println(checksum);
    }
}
