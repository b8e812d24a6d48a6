// jdk: 21
// ANCHOR: all
public class Patterns {
    sealed interface Shape {}
    record Circle(double radius) implements Shape {}
    record Box(int width, int height) implements Shape {}
    enum Dot implements Shape { SMALL, LARGE }

    static String describe(Object thing) {
        return switch (thing) {
            case null -> "nothing";
            case Circle(double radius) when radius > 1 -> "a large circle";
            case Circle circle -> "a small " + circle;
            case Box(int width, int height) -> "a box of " + width * height;
            case Dot dot when dot == Dot.SMALL -> "a speck";
            case int[] numbers -> numbers.length + " numbers";
            default -> "just " + thing;
        };
    }

    static int weigh(Dot dot) {
        return switch (dot) {
            case SMALL -> 1;
            case Dot other -> 10;
        };
    }

    public static void main(String[] args) {
        Object[] things = {null, new Circle(2), new Circle(0.5), new Box(2, 3), Dot.SMALL, Dot.LARGE, new int[4], 'c'};
        for (Object thing : things) System.out.println(describe(thing));
        System.out.println(weigh(Dot.SMALL) + weigh(Dot.LARGE));
    }
}
// ANCHOR_END: all
