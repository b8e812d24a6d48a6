// A ray tracer with immutable vectors: small objects that a compiler should never allocate.
import java.util.List;

public class Rays {
    static final int ROUNDS = 4 * Integer.getInteger("scale", 1), SIDE = 160;

    record Vec(double x, double y, double z) {
        Vec plus(Vec o) { return new Vec(x + o.x, y + o.y, z + o.z); }
        Vec minus(Vec o) { return new Vec(x - o.x, y - o.y, z - o.z); }
        Vec times(double k) { return new Vec(x * k, y * k, z * k); }
        double dot(Vec o) { return x * o.x + y * o.y + z * o.z; }
        Vec unit() { return times(1 / Math.sqrt(dot(this))); }
    }

    record Ball(Vec centre, double radius, double shine) {
        double distance(Vec from, Vec direction) {
            Vec offset = centre.minus(from);
            double along = offset.dot(direction), gap = along * along - offset.dot(offset) + radius * radius;
            return gap < 0 || along < 0 ? Double.POSITIVE_INFINITY : along - Math.sqrt(gap);
        }
    }

    static double trace(List<Ball> scene, Vec light, Vec from, Vec direction, int depth) {
        Ball nearest = null;
        double least = Double.POSITIVE_INFINITY;
        for (Ball ball : scene) {
            double distance = ball.distance(from, direction);
            if (distance > 1e-6 && distance < least) {
                least = distance;
                nearest = ball;
            }
        }
        if (nearest == null) return 0.1;
        Vec point = from.plus(direction.times(least)), normal = point.minus(nearest.centre).unit();
        double lit = Math.max(0, normal.dot(light.minus(point).unit()));
        if (depth == 0) return lit;
        Vec bounce = direction.minus(normal.times(2 * direction.dot(normal)));
        return lit + nearest.shine * trace(scene, light, point, bounce, depth - 1);
    }

    public static void main(String[] args) {
        var scene = new java.util.ArrayList<Ball>();
        for (int i = 0; i < 12; i++) scene.add(new Ball(new Vec(i % 4 * 2 - 3, i / 4 * 2 - 2, 8 + i % 3), 0.9, 0.05 * i));
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            Vec light = new Vec(round % 9 - 4, 6, 0), eye = new Vec(0, 0, 0);
            for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
                Vec direction = new Vec(pixel % SIDE - SIDE / 2, pixel / SIDE - SIDE / 2, SIDE).unit();
                checksum = checksum * 3 + (int) (255 * trace(scene, light, eye, direction, 3));
            }
        }
        System.out.println(checksum);
    }
}
