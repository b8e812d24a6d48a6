// Floating point in fields: a cluster of stars that pull on each other.
public class Orbits {
    static final int ROUNDS = 16_000 * Integer.getInteger("scale", 1);

    static final class Star {
        double x, y, z, vx, vy, vz, mass;

        void fallTowards(Star other, double time) {
            double dx = other.x - x, dy = other.y - y, dz = other.z - z;
            double squared = dx * dx + dy * dy + dz * dz + 0.01;
            double pull = other.mass * time / (squared * Math.sqrt(squared));
            vx += dx * pull;
            vy += dy * pull;
            vz += dz * pull;
        }

        void drift(double time) {
            x += vx * time;
            y += vy * time;
            z += vz * time;
        }
    }

    public static void main(String[] args) {
        var random = new java.util.Random(3);
        Star[] stars = new Star[30];
        for (int i = 0; i < stars.length; i++) {
            Star star = stars[i] = new Star();
            star.x = random.nextDouble();
            star.y = random.nextDouble();
            star.z = random.nextDouble();
            star.mass = random.nextDouble();
        }
        for (int round = 0; round < ROUNDS; round++) {
            for (Star star : stars) {
                for (Star other : stars) {
                    if (other != star) star.fallTowards(other, 0.001);
                }
            }
            for (Star star : stars) star.drift(0.001);
        }
        long checksum = 0;
        for (Star star : stars) checksum = 31 * checksum + Double.doubleToLongBits(star.x);
        System.out.println(checksum);
    }
}
