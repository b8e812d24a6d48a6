// javac: -XDstringConcat=inline
import java.security.*;
import java.util.PropertyPermission;

/** An access check looks at every class on the stack, down to the nearest doPrivileged. */
@SuppressWarnings("removal")
public class Privileges {
    static final Permission READ = new PropertyPermission("user.home", "read");

    static final PrivilegedAction<String> CHECK = new PrivilegedAction<>() {
        public String run() {
            try {
                AccessController.checkPermission(READ);
                return "allowed";
            } catch (AccessControlException e) {
                return "refused";
            }
        }
    };

    public static void main(String[] args) throws Exception {
        System.out.println(CHECK.run());
        try {
            Policy.setPolicy(new Policy() {
                public boolean implies(ProtectionDomain domain, Permission wanted) { return true; }
            });
        } catch (UnsupportedOperationException e) {
            System.out.println("this JDK has no security manager");
            return;
        }
        System.out.println(CHECK.run());

        AccessControlContext nothing =
            new AccessControlContext(new ProtectionDomain[] {new ProtectionDomain(null, null)});
        System.out.println(AccessController.doPrivileged(CHECK, nothing));
        AccessController.doPrivileged(new PrivilegedExceptionAction<Void>() {
            public Void run() throws InterruptedException {
                System.out.println("nested: " + AccessController.doPrivileged(CHECK));
                System.out.println("afterwards: " + CHECK.run());
                Thread child = new Thread() {
                    public void run() { System.out.println("inherited: " + CHECK.run()); }
                };
                child.start();
                child.join();
                return null;
            }
        }, nothing);
        System.out.println(CHECK.run());
    }
}
