// javac: -XDstringConcat=inline
/** Every way for an instruction to throw, first before it has been quickened and then after. */
public class EveryThrow {
    interface Job { void run(); }
    static class Plain implements Job {
        long field;
        public void run() {}
        final long get() { return field; }
        private void hidden() {}
    }

    static void attempt(int which, Plain plain, int[] ints, Object[] objects, int n) {
        switch (which) {
            case 0 -> plain.field++;
            case 1 -> plain.field = 1;
            case 2 -> plain.run();
            case 3 -> ((Job) plain).run();
            case 4 -> plain.get();
            case 5 -> plain.hidden();
            case 6 -> n = ints.length;
            case 7 -> n = ints[n];
            case 8 -> ints[n] = 1;
            case 9 -> n = ints[1];
            case 10 -> objects[0] = ints;
            case 11 -> objects[n] = ints;
            case 12 -> n = 1 / (n + 1);
            case 13 -> n = (int) (1L % (n + 1));
            case 14 -> n = n / 0;
            case 15 -> ints = new int[n];
            case 16 -> objects = new Plain[n];
            case 17 -> objects = new int[0][n];
            case 18 -> ints = ((int[][]) objects)[0];
            case 19 -> { synchronized (plain) { n++; } }
            case 20 -> System.arraycopy(ints, n, ints, 0, 1);
            case 21 -> System.arraycopy(ints, 0, objects, 0, 1);
            default -> throw plain == null ? null : new IllegalStateException("thrown");
        }
    }

    static String outcome(int which, Plain plain, int[] ints, Object[] objects, int n) {
        try {
            attempt(which, plain, ints, objects, n);
            return "fine";
        } catch (NullPointerException e) {
            return "null";
        } catch (RuntimeException e) {
            return e.toString();
        }
    }

    /** A handler sees each local as it was at the throw, though the stack above it is lost. */
    static String locals(int[] ints, int zero) {
        int a = 1;
        Object kept = new StringBuilder("old");
        try {
            a = 2;
            kept = new StringBuilder("new");
            a = a++ + new int[] {a, ints[zero], a = 7 / zero}.length;
        } catch (ArithmeticException | NullPointerException e) {
            return a + " " + kept;
        }
        return "none";
    }

    @SuppressWarnings("finally")
    static int paths(int way, StringBuilder log) {
        for (int i = 0; i < 2; i++) {
            try {
                try {
                    if (way == 0) return i;
                    if (way == 1) continue;
                    if (way == 2) break;
                    if (way >= 3) throw new Error();
                } finally {
                    log.append("inner").append(i++);
                    if (way == 4) return -1;
                    if (way == 5) throw new IllegalStateException();
                }
            } catch (Error e) {
                log.append(" error");
            } catch (Exception e) {
                log.append(" replaced");
            } finally {
                log.append(" outer");
            }
        }
        return 9;
    }

    static int depth, unwound;

    static synchronized long dive(Object held, long wide) {
        depth++;
        try {
            return dive(held, wide + 1) + 1;
        } finally {
            unwound++;
        }
    }

    public static void main(String[] args) {
        for (int which = 0; which <= 22; which++) {
            for (int round = 0; round < 2; round++) {
                Out.println(which + ": " + outcome(which, null, null, null, 0)
                    + " | " + outcome(which, new Plain(), new int[2], new int[2][], 1)
                    + " | " + outcome(which, new Plain(), new int[1], new String[1], -1));
            }
        }
        Out.println(locals(null, 0) + ", " + locals(new int[1], 0));
        for (int way = 0; way < 6; way++) {
            StringBuilder log = new StringBuilder();
            Out.println(paths(way, log) + " " + log);
        }
        for (int round = 0; round < 2; round++) {
            try {
                dive(new Object(), 0);
            } catch (StackOverflowError e) {
                Out.println(e + ", deep: " + (depth > 1000) + ", all unwound: " + (depth == unwound));
            }
        }
    }
}

/** Prints on any VM. Chapter 4's has no System.out, and links any native `print` instead. */
class Out {
    static native void print(String line);
    static void println(Object it) { if (System.out == null) print("" + it); else System.out.println(it); }
}
