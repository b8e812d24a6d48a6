public class Boxing {
    // ANCHOR: sugar
    static Integer next(Integer n) {
        return n + 1;
    }

    public static void main(String[] args) {
        System.out.println(next(126) == next(126));
        System.out.println(next(127) == next(127));
    }
    // ANCHOR_END: sugar
}
