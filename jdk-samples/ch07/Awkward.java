public class Awkward {
    public static void main(String[] args) {
        String[] literals = {
            "", "\0", "\0\0", "caf\u00e9", "\u5496\u5561", "\u0101", "\1\1", "\ud83d\ude00",
            "\ud83d", "\ude00\ud83d", "\udbff\udfff", "Aa", "BB",
        };
        for (String literal : literals) {
            int same = 0;
            String interned = new String(literal.toCharArray()).intern();
            for (String other : literals) if (other == interned) same++;
            System.out.println(literal.chars().boxed().toList() + " " + (interned == literal) + " " + same);
        }
        System.out.println("\u5496ab".substring(1).intern() == "ab");
        System.out.println(Awkward.class.getName() == "Awkward");
    }
}
