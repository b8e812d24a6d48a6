public class Parents {
    public static void main(String[] args) {
        for (Class<?> c : new Class<?>[] {Parents.class, java.sql.Date.class, String.class}) {
            System.out.printf("%-16s", c.getName());
            for (ClassLoader l = c.getClassLoader(); l != null; l = l.getParent()) {
                System.out.print(" " + l.getName() + " ->");
            }
            System.out.println(" null");
        }
    }
}
