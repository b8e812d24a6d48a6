/** The physics of a racing game. Vec and Radar are in the tests' file. */
class Cart {
    static final double LIMIT = 50;

    /** Moves a cart for one tick, and returns how far it then is from the start. */
    static double step(double x, double y, double vx, double vy, String ground) {
        Vec velocity = new Vec(vx, vy);
        double speed = velocity.length();
        // SOLUTION
        double brake = 1;
        if (speed > LIMIT) {
            Radar.report(new Vec(vx, vy));
            brake = LIMIT / speed;
        }
        return new Vec(x, y).plus(slowed(velocity.times(brake), ground)).length();
        // STARTER
        // if (speed > LIMIT) {
        //     Radar.report(velocity);
        //     velocity = velocity.times(LIMIT / speed);
        // }
        // return new Vec(x, y).plus(slowed(velocity, ground)).length();
        // END
    }

    static Vec slowed(Vec velocity, String ground) {
        // SOLUTION
        return velocity.times(grip(ground));
    }

    static double grip(String ground) {
        return switch (ground) {
        // STARTER
        // double grip = switch (ground) {
        // END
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
        // STARTER
        // return velocity.times(grip);
        // END
    }
}
