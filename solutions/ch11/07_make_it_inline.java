import java.util.List;

/** Adds up baskets. Item and the rules are in labs/Checkout.java. */
final class Till {
    // SOLUTION
    private final Rule first, second, third, fourth, fifth;
    // STARTER
    // private final Rule[] rules;
    // END

    /** A till always has five rules, which are applied in order. */
    Till(List<Rule> rules) {
        // SOLUTION
        first = rules.get(0);
        second = rules.get(1);
        third = rules.get(2);
        fourth = rules.get(3);
        fifth = rules.get(4);
        // STARTER
        // this.rules = rules.toArray(new Rule[5]);
        // END
    }

    int total(Item[] basket) {
        int total = 0;
        for (Item item : basket) {
            check(item);
            int pence = item.pence() * item.count();
            // SOLUTION
            total += fifth.apply(fourth.apply(third.apply(second.apply(first.apply(pence)))));
            // STARTER
            // for (Rule rule : rules) pence = rule.apply(pence);
            // total += pence;
            // END
        }
        return total;
    }

    static void check(Item item) {
        // SOLUTION
        if (item.pence() < 1 || item.pence() > 99_999 || item.count() < 1 || item.count() > 99
                || item.grams() < 0 || item.grams() > 25_000 || item.aisle() < 1 || item.aisle() > 40) {
            complain(item);
        }
    }

    static void complain(Item item) {
        // END
        StringBuilder faults = null;
        if (item.pence() < 1 || item.pence() > 99_999) {
            faults = new StringBuilder().append(item.name()).append(" in aisle ").append(item.aisle())
                .append(" costs ").append(item.pence() / 100).append('.').append(item.pence() % 100);
        }
        if (item.count() < 1 || item.count() > 99) {
            faults = (faults == null ? new StringBuilder() : faults.append("; ")).append(item.count())
                .append(" of ").append(item.name()).append(" at ").append(item.pence()).append(" each");
        }
        if (item.grams() < 0 || item.grams() > 25_000) {
            faults = (faults == null ? new StringBuilder() : faults.append("; ")).append(item.name())
                .append(" weighs ").append(item.grams() / 1000).append(" kg ").append(item.grams() % 1000);
        }
        if (item.aisle() < 1 || item.aisle() > 40) {
            faults = (faults == null ? new StringBuilder() : faults.append("; ")).append("no aisle ")
                .append(item.aisle()).append(" for ").append(item.count()).append(' ').append(item.name());
        }
        if (faults == null) return;
        throw new IllegalArgumentException(faults.append(" (code ").append(item.aisle()).append('-')
            .append(item.pence()).append('-').append(item.count()).append('-').append(item.grams())
            .append(')').toString());
    }
}
