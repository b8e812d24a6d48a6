import java.util.concurrent.atomic.AtomicInteger;

/** Does each of its arguments, and then says how many of the dear things were made. */
class Office {
    static final AtomicInteger dictionaries = new AtomicInteger(), fonts = new AtomicInteger();
    static volatile boolean isOnline = true;
    /** A thread that is to ask for something while it is half made. */
    static volatile Thread rival;

    public static void main(String[] args) throws InterruptedException {
        for (String command : args) {
            try {
                perform(command);
            } catch (RuntimeException | LinkageError failure) {
                System.out.println(failure);
            }
        }
        System.out.println("made " + dictionaries + " and " + fonts);
    }

    static void perform(String command) throws InterruptedException {
        switch (command) {
            case "version" -> System.out.println(Tool.version());
            case "spell" -> System.out.println(Tool.spell("teh"));
            case "print" -> System.out.println(Tool.print("hello"));
            case "offline", "online" -> isOnline = command.equals("online");
            case "spell-twice" -> together(() -> Tool.spell("teh"));
            default -> together(() -> Tool.print("hello"));
        }
    }

    static void together(Runnable work) throws InterruptedException {
        Thread second = new Thread(work);
        rival = second;
        work.run();
        second.join();
    }

    /** Takes long enough for the rival to get in, if nothing keeps it out. */
    static void toil() {
        Thread second = rival;
        rival = null;
        if (second == null) return;
        second.start();
        try {
            second.join(300);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}

/** It is fetched from a server, which is sometimes down. */
class Dictionary {
    Dictionary() {
        if (!Office.isOnline) throw new IllegalStateException("offline");
        Office.dictionaries.incrementAndGet();
        Office.toil();
    }

    String correct(String word) { return word.replace("eh", "he"); }
}

class Fonts {
    static final Integer DEFAULT_SIZE = 12;

    Fonts() {
        Office.fonts.incrementAndGet();
        Office.toil();
    }

    String set(String text, int size) { return text + " in " + size + " point"; }
}
