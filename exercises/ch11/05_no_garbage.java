/** The physics of a racing game. Vec and Radar are in the tests' file. */
class Cart {
    static final double LIMIT = 50;

    /** Moves a cart for one tick, and returns how far it then is from the start. */
    static double step(double x, double y, double vx, double vy, String ground) {
        Vec velocity = new Vec(vx, vy);
        double speed = velocity.length();
        if (speed > LIMIT) {
            Radar.report(velocity);
            velocity = velocity.times(LIMIT / speed);
        }
        return new Vec(x, y).plus(slowed(velocity, ground)).length();
    }

    static Vec slowed(Vec velocity, String ground) {
        double grip = switch (ground) {
            case "asphalt" -> 1.0;
            case "concrete" -> 0.95;
            case "cobbles" -> 0.85;
            case "planks" -> 0.8;
            case "dirt" -> 0.75;
            case "gravel" -> 0.7;
            case "grass" -> 0.65;
            case "leaves" -> 0.55;
            case "sand" -> 0.4;
            case "mud" -> 0.35;
            case "snow" -> 0.3;
            case "water" -> 0.2;
            case "oil" -> 0.15;
            case "ice" -> 0.1;
            default -> throw new IllegalArgumentException(ground);
        };
        return velocity.times(grip);
    }
}
