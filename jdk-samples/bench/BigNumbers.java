// BigInteger and BigDecimal: digits of pi, modular powers and compound interest.
import java.math.*;

public class BigNumbers {
    static final int ROUNDS = 5 * Integer.getInteger("scale", 1);

    /** The arc tangent of 1/x, times `one`. */
    static BigInteger arctan(int x, BigInteger one) {
        BigInteger power = one.divide(BigInteger.valueOf(x)), sum = power;
        for (int n = 3; power.signum() != 0; n += 2) {
            power = power.divide(BigInteger.valueOf(-x * x));
            sum = sum.add(power.divide(BigInteger.valueOf(n)));
        }
        return sum;
    }

    public static void main(String[] args) {
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            BigInteger one = BigInteger.TEN.pow(2000 + round);
            BigInteger pi = arctan(5, one).shiftLeft(4).subtract(arctan(239, one).shiftLeft(2));
            BigInteger modulus = BigInteger.ONE.shiftLeft(1279).subtract(BigInteger.ONE);
            BigInteger power = pi.modPow(pi.mod(modulus), modulus);
            BigDecimal balance = BigDecimal.valueOf(1000 + round), rate = new BigDecimal("1.000137");
            for (int day = 0; day < 10_000; day++) {
                balance = balance.multiply(rate, MathContext.DECIMAL128);
            }
            checksum = 31 * checksum + (pi + " " + power + " " + balance).hashCode();
        }
        System.out.println(checksum);
    }
}
