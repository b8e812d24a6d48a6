/** Four scenes, each run in a fresh VM. Every type below this one has a static initialiser. */
class Harbour {
    static void arrival() {
        new Ferry();
    }

    static void paperwork() throws Exception {
        Object fleet = new Yacht[Permit.BERTHS];
        if (fleet instanceof Barge[]) new Barge();
        Class<?> kind = Customs.class;
        Class.forName("Barge", false, kind.getClassLoader());
        int due = Yacht.fee;
        String stamp = Customs.STAMP;
        Yacht.moor();
    }

    static void towing() {
        Tug.hoot();
    }

    static void storm() {
        for (int attempt = 0; attempt < 2; attempt++) {
            try {
                new Gantry();
            } catch (IllegalStateException e) {
                new Electrician();
            } catch (ExceptionInInitializerError e) {
                new Alarm();
            } catch (NoClassDefFoundError e) {
                new Logbook();
            }
        }
    }

    static int tick() { return 1; }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "arrival" -> arrival();
            case "paperwork" -> paperwork();
            case "towing" -> towing();
            default -> storm();
        }
        System.out.println(Prediction.class.getDeclaredField(args[0]).get(null));
    }
}

// Arrival

class Ferry extends Vessel implements Insured, Floats {
    Ramp ramp = new Ramp();
    static Flag flag = new Flag();
}
class Vessel { static Register register = new Register(); }
interface Insured { int POLICY = Harbour.tick(); }
interface Floats { int DRAUGHT = Harbour.tick(); default void bob() {} }
class Ramp { static { Harbour.tick(); } }
class Flag { static { Harbour.tick(); } }
class Register { static { Harbour.tick(); } }

// Paperwork

class Permit { static final int BERTHS = 4 * 10; static { Harbour.tick(); } }
class Customs { static final String STAMP = "seen".toUpperCase(); }
class Craft { static int fee = 5; }
class Yacht extends Craft { static { Harbour.tick(); } static void moor() {} }
class Barge { static { Harbour.tick(); } }

// Towing

class Boat {
    static Boat spare = new Tug();
    static Anchor anchor = new Anchor();
}
class Tug extends Boat {
    static Horn horn = new Horn();
    Rope rope = new Rope();
    static void hoot() {}
}
class Anchor { static { Harbour.tick(); } }
class Horn { static { Harbour.tick(); } }
class Rope { static { Harbour.tick(); } }

// Storm

class Crane {
    static int volts = Mains.supply();
    static Hook hook = new Hook();
}
class Gantry extends Crane { static { Harbour.tick(); } }
class Mains {
    static { Harbour.tick(); }
    static int supply() { throw new IllegalStateException("the line is down"); }
}
class Hook { static { Harbour.tick(); } }
class Electrician { static { Harbour.tick(); } }
class Alarm { static { Harbour.tick(); } }
class Logbook { static { Harbour.tick(); } }
