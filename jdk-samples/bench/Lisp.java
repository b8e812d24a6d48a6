// A parser and a tree-walking interpreter for a small Lisp, running a program that sorts a list.
import java.util.*;

public class Lisp {
    static final int ROUNDS = 28 * Integer.getInteger("scale", 1);
    static final String PROGRAM = """
            (define numbers (lambda (n seed) (if (< n 1) nil
              (cons seed (numbers (- n 1) (% (+ (* seed 75) 74) 65537))))))
            (define insert (lambda (x list) (if (empty list) (cons x nil)
              (if (< x (head list)) (cons x list) (cons (head list) (insert x (tail list)))))))
            (define fold (lambda (f start list) (if (empty list) start
              (fold f (f (head list) start) (tail list)))))
            (fold (lambda (x sum) (% (+ (* sum 31) x) 1000003)) 0 (fold insert nil (numbers 100 seed)))
            """;

    interface Function { Object call(Object[] arguments); }

    record Pair(Object head, Object tail) {}

    record Scope(Map<String, Object> names, Scope outer) {
        Object find(String name) {
            Object value = names.get(name);
            return value != null ? value : outer.find(name);
        }
    }

    static Object parse(Deque<String> tokens) {
        String token = tokens.remove();
        if (!token.equals("(")) return Character.isDigit(token.charAt(0)) ? Long.valueOf(token) : token;
        var list = new ArrayList<>();
        while (!tokens.element().equals(")")) list.add(parse(tokens));
        tokens.remove();
        return list;
    }

    static Object eval(Object code, Scope scope) {
        if (code instanceof String name) return scope.find(name);
        if (!(code instanceof List<?> form)) return code;
        switch (form.get(0) instanceof String word ? word : "") {
            case "if":
                return eval(form.get((Boolean) eval(form.get(1), scope) ? 2 : 3), scope);
            case "define":
                return scope.names.put((String) form.get(1), eval(form.get(2), scope));
            case "lambda":
                return (Function) arguments -> {
                    var inner = new Scope(new HashMap<>(), scope);
                    int i = 0;
                    for (Object name : (List<?>) form.get(1)) inner.names.put((String) name, arguments[i++]);
                    return eval(form.get(2), inner);
                };
            default:
                var values = new Object[form.size() - 1];
                for (int i = 0; i < values.length; i++) values[i] = eval(form.get(i + 1), scope);
                return ((Function) eval(form.get(0), scope)).call(values);
        }
    }

    static final Map<String, Function> BUILT_IN = Map.of(
            "+", a -> (Long) a[0] + (Long) a[1],
            "-", a -> (Long) a[0] - (Long) a[1],
            "*", a -> (Long) a[0] * (Long) a[1],
            "%", a -> (Long) a[0] % (Long) a[1],
            "<", a -> (Long) a[0] < (Long) a[1],
            "cons", a -> new Pair(a[0], a[1]),
            "head", a -> ((Pair) a[0]).head,
            "tail", a -> ((Pair) a[0]).tail,
            "empty", a -> !(a[0] instanceof Pair));

    public static void main(String[] args) {
        long checksum = 0;
        for (long round = 0; round < ROUNDS; round++) {
            var globals = new Scope(new HashMap<>(BUILT_IN), null);
            globals.names.putAll(Map.of("nil", "nil", "seed", round));
            var tokens = new ArrayDeque<String>();
            for (var words = new StringTokenizer(PROGRAM, "() \n", true); words.hasMoreTokens(); ) {
                String word = words.nextToken();
                if (!word.isBlank()) tokens.add(word);
            }
            Object last = null;
            while (!tokens.isEmpty()) last = eval(parse(tokens), globals);
            checksum = 31 * checksum + (Long) last;
        }
        System.out.println(checksum);
    }
}
