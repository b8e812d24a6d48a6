// flags: -Xmx512m
public class Weigh {
    static long used() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    public static void main(String[] args) {
        long before = used();
        int[][] plain = new int[4000][1000];
        long between = used();
        Integer[][] boxed = new Integer[4000][1000];
        for (Integer[] row : boxed)
            for (int i = 0; i < row.length; i++) row[i] = 1000 + i;
        long after = used();

        System.out.println("int:     " + Math.round((between - before) / 1000.0 / plain.length));
        System.out.println("Integer: " + Math.round((after - between) / 1000.0 / boxed.length));
    }
}
