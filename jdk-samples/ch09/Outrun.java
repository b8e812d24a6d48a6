// vm: siphon
// flags: -XX:+UseConcMarkSweepGC -Xms32m -Xmx32m -Xmn4m -Xlog:gc::none
// output: shape
// keep: Pause
// keep: Failure
/** The second array needs the first one's room, and cannot wait for a cycle to find it. */
public class Outrun {
    static byte[] report;

    public static void main(String[] args) {
        report = new byte[20 << 20];
        report = null;
        report = new byte[20 << 20];
    }
}
