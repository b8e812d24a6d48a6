import java.util.function.IntUnaryOperator;

public class Shapes {
    // ANCHOR: shapes
    interface Shape { int area(); }
    record Square(int side) implements Shape { public int area() { return side * side; } }
    record Strip(int length) implements Shape { public int area() { return length; } }
    record Dot() implements Shape { public int area() { return 1; } }

    static int price(Shape shape) {
        int area = shape.area();
        return area < 0 ? 0 : area * 3;
    }
    // ANCHOR_END: shapes

    // ANCHOR: lambda
    static int twice(IntUnaryOperator f, int x) {
        return f.applyAsInt(f.applyAsInt(x));
    }

    static int grow(int x, int step) {
        return twice(n -> n + step, x);
    }
    // ANCHOR_END: lambda

    /** The argument says how many kinds of shape there are to be. */
    public static void main(String[] args) {
        int kinds = args.length > 0 ? Integer.parseInt(args[0]) : 2;
        Shape square = new Square(4);
        Shape second = kinds > 1 ? new Strip(7) : square;
        Shape[] shapes = {square, second, square, kinds > 2 ? new Dot() : square};
        long total = 0;
        for (int i = 0; i < 7000; i++) total += price(shapes[i % 4]) + grow(i, 2);
        System.out.println(total);
    }
}
