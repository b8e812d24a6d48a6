import java.util.function.Function;

public class Greeter {
    public static void main(String[] args) {
        System.out.println("So far, so good.");
        Function<String, String> greet = name -> "Hello, " + name + "!";
        System.out.println(greet.apply("lambda"));
    }
}
