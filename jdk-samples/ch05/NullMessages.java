/** What each kind of instruction says when it meets null, and how each source of null is named. */
public class NullMessages {
    static NullMessages shared;
    NullMessages next;
    long count;
    int[][] grid = new int[300][];
    Object[] things = new Object[2];

    static String nothing(Object o, String[] s, StringBuilder b, int n) { return null; }
    NullMessages none() { return null; }

    void fail(int which, long wide, byte[] parameter, String rewritten) {
        double[] local = null;
        NullMessages loop = new NullMessages();
        loop.next = loop;
        int[] index = {1};
        switch (which) {
            case 0 -> local[0] = 1;
            case 1 -> count = parameter[0];
            case 2 -> count = parameter.length;
            case 3 -> { rewritten = null; rewritten.length(); }
            case 4 -> shared.count++;
            case 5 -> next.count = wide << 2;
            case 6 -> count = grid[200][0];
            case 7 -> count = grid[index[0]][0];
            case 8 -> count = grid[which - 1][0];
            case 9 -> ((String) things[1]).concat("x");
            case 10 -> nothing(null, null, null, 0).isEmpty();
            case 11 -> count = none().count;
            case 12 -> loop.next.next.next.next.next.things[0].hashCode();
            case 13 -> (which > 0 ? shared : next).none();
            case 14 -> { synchronized (things[0]) { count++; } }
            case 15 -> throw null;
            case 16 -> throw new NullPointerException();
            case 17 -> System.arraycopy(null, 0, local, 0, 0);
            case 18 -> ((Runnable) things[0]).run();
            case 19 -> count = (Integer) things[0];
            case 20 -> { try { count /= 0; } catch (ArithmeticException e) { next.none(); } }
            case 21 -> count = new NullMessages().next.count;
            case 22 -> Thread.holdsLock(null);
            case 23 -> count = (new int[1][])[0][0];
        }
    }

    public static void main(String[] args) {
        for (int which = 0; which <= 23; which++) {
            try {
                new NullMessages().fail(which, 1, null, "text");
            } catch (NullPointerException e) {
                System.out.println(which + ": " + e.getMessage());
            }
        }
    }
}
