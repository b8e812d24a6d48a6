import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class CupTest {
    @Test
    public void twoShotsMakeADouble() {
        assertEquals(60, 30 + 30);
    }

    @Test
    public void tenthsAddUp() {
        assertEquals(0.3, 0.1 + 0.2, 0);
    }
}
