/** Starts the VM that it is running on again, with options that are nearly right. */
public class NearMiss {
    // ANCHOR: misses
    static final String[] MISSES = {
        "-XX:UseSerialGC",
        "-XX:+NewRatio",
        "-XX:NewRatio = 2",
        "-XX:+printGCDetails",
        "-XX:+PrintFlagFinal",
        "-XX:+UseParallelOldGc",
        "-XX:GCTimeTatio=19",
        "-XX:+UseConMarkSweepGC",
        "-XX:CMSInitialOccupancyFraction=70",
        "-XX:+PrintTenuringDistirbution",
        "-XX:MaxPermSize=64m",
        "-XX:+UseSerialGC -XX:+UseG1GC",
    };
    // ANCHOR_END: misses

    public static void main(String[] args) throws Exception {
        String vm = ProcessHandle.current().info().command().orElseThrow();
        for (String miss : MISSES) {
            var launch = new ProcessBuilder(vm).redirectErrorStream(true);
            launch.command().addAll(java.util.List.of((miss + " -version").split(" ")));
            Process process = launch.start();
            String output = new String(process.getInputStream().readAllBytes());
            String reason = output.lines().filter(it -> !it.startsWith("Error")).findFirst().orElse("");
            System.out.println("exit " + process.waitFor() + ": " + reason);
        }
    }
}
