// flags: -Xlog:class+load:stdout:none
// keep: Spun
// output: shape
// ANCHOR: all
public class Spun {
    public static void main(String[] args) {
        Runnable anonymous = new Runnable() { public void run() {} };
        Runnable lambda = () -> {};
    }
}
// ANCHOR_END: all
