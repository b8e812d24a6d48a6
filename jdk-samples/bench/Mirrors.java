// What frameworks do: reflective calls and fields, a proxy, method handles, clones and formatting.
import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;

public class Mirrors {
    static final int ROUNDS = 150_000 * Integer.getInteger("scale", 1);

    public interface Account {
        long deposit(long amount);
    }

    public static class Savings implements Account, Cloneable {
        public long balance;
        public int[] history = new int[8];

        public long deposit(long amount) {
            history[(int) (amount & 7)]++;
            return balance += amount;
        }

        public Savings clone() throws CloneNotSupportedException {
            Savings copy = (Savings) super.clone();
            copy.history = history.clone();
            return copy;
        }
    }

    public static void main(String[] args) throws Throwable {
        var savings = new Savings();
        var loader = Mirrors.class.getClassLoader();
        InvocationHandler handler = (self, method, arguments) -> method.invoke(savings, arguments);
        var proxy = (Account) Proxy.newProxyInstance(loader, new Class<?>[] {Account.class}, handler);
        Field balance = Savings.class.getField("balance");
        MethodHandle deposit = MethodHandles.lookup().unreflect(Account.class.getMethod("deposit", long.class));
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            checksum += proxy.deposit(round) + (long) deposit.invokeExact((Account) savings, 3L);
            balance.setLong(savings, balance.getLong(savings) % 1_000_003);
            checksum += Objects.hash(savings.clone().balance, round, Thread.State.values().length);
            if (round % 64 == 0) checksum += String.format("%08x %s", round, savings.balance).hashCode();
        }
        System.out.println(checksum);
    }
}
