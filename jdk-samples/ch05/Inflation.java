// javac: -XDstringConcat=inline
// ANCHOR: java
public class Inflation {
    static String last = "";

    public static void target(int call) {
        String caller = new Throwable().getStackTrace()[1].getClassName();
        if (!caller.equals(last)) System.out.println("call " + call + ": " + caller);
        last = caller;
    }

    public static void main(String[] args) throws Exception {
        var target = Inflation.class.getMethod("target", int.class);
        for (int call = 1; call <= 100; call++) target.invoke(null, call);
    }
}
// ANCHOR_END: java
