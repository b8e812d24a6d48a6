// output: none
import java.util.function.IntUnaryOperator;

// ANCHOR: adder
public class Adder {
    static int n = 40;

    static IntUnaryOperator adder() {
        int base = n;
        return x -> base + x;
    }
}
// ANCHOR_END: adder
