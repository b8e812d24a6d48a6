// Exceptions: thrown by the program, the library and the VM, through finally blocks and resources.
public class Exceptions {
    static final int ROUNDS = 400_000 * Integer.getInteger("scale", 1);
    static long checksum;

    static class Rejected extends Exception {
        Rejected(String why, Throwable cause) { super(why, cause); }
    }

    static int attempt(int n) {
        int[] table = {1, 2, 3};
        return switch (n % 4) {
            case 0 -> Integer.parseInt(n % 8 == 0 ? "twelve" : "12");
            case 1 -> table[n % 5];
            case 2 -> n / (n % 3);
            default -> throw new IllegalStateException("no");
        };
    }

    static int descend(int depth, int n) {
        try {
            return depth == 0 ? attempt(n) : descend(depth - 1, n) + 1;
        } finally {
            checksum += depth;
        }
    }

    static int handle(int n) throws Exception {
        try (AutoCloseable resource = () -> checksum++) {
            return descend(n % 7, n);
        } catch (ArithmeticException | IllegalArgumentException e) {
            throw new Rejected("bad request", e);
        }
    }

    public static void main(String[] args) throws Exception {
        for (int n = 0; n < ROUNDS; n++) {
            try {
                int result = handle(n);
                checksum += result;
            } catch (Rejected e) {
                checksum += e.getCause() instanceof ArithmeticException ? 3 : 5;
            } catch (RuntimeException e) {
                checksum += 7;
            }
        }
        System.out.println(checksum);
    }
}
