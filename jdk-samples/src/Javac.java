import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Scanner;
import javax.tools.ToolProvider;

/** Runs javac once for each line of tab-separated arguments, and answers as javac.rs expects. */
class Javac {
    public static void main(String[] unused) {
        var requests = new Scanner(System.in, StandardCharsets.UTF_8);
        while (requests.hasNextLine()) {
            var messages = new ByteArrayOutputStream();
            var arguments = requests.nextLine().split("\t");
            int code = ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments);
            System.out.println(code + " " + messages.size());
            System.out.writeBytes(messages.toByteArray());
            System.out.flush();
        }
    }
}
