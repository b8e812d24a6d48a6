// flags: -Xms32m -Xmx32m
// output: shape
import java.util.ArrayList;
import java.util.List;

public class FullHeap {
    public static void main(String[] args) {
        Runtime vm = Runtime.getRuntime();
        System.out.println((vm.totalMemory() >> 20) + " of " + (vm.maxMemory() >> 20) + " MiB");
        List<long[]> hoard = new ArrayList<>();
        try {
            while (true) hoard.add(new long[10_000]);
        } catch (OutOfMemoryError error) {
            hoard.clear();
            System.out.println(error);
        }
        System.out.println("room for " + new long[1_000_000].length + " more");
    }
}
