// flags: -Xmx64m
import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/** A program reads its own VM's flags, and tries to change two. */
public class Knobs {
    public static void main(String[] args) {
        // ANCHOR: main
        var vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        for (String name : new String[] {"HeapDumpOnOutOfMemoryError", "MaxHeapSize"}) {
            try {
                vm.setVMOption(name, name.startsWith("Max") ? "1000000000" : "true");
            } catch (IllegalArgumentException e) {
                System.out.println(e.getMessage());
            }
            var flag = vm.getVMOption(name);
            System.out.println(name + " = " + flag.getValue() + ", from " + flag.getOrigin());
        }
        // ANCHOR_END: main
    }
}
