public class Statics {
    // ANCHOR: fields
    static int unassigned;
    static int assigned = 1;
    static final int NUMBER = 2;
    static final String TEXT = "three";
    static final Object OBJECT = "four";
    // ANCHOR_END: fields

    public static void main(String[] args) {
        for (Object value : new Object[] {unassigned, assigned, NUMBER, TEXT, OBJECT}) {
            System.out.println(value);
        }
    }
}
