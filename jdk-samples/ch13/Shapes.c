// The C half of Shapes.java. Each `relay` calls back into Java with the arguments that it was given.
#include <errno.h>
#include <pthread.h>
#include <stdbool.h>

typedef struct { long a, b; } Longs;
typedef struct { double a, b; } Doubles;
typedef struct { double a; long b; } Mixed;
typedef struct { int a; float b; double c; } Packed;
typedef struct { long a[5]; } Large;

#define RELAY(Type) Type relay_##Type(Type (*java)(Type), Type it) { return java(it); }
RELAY(Longs) RELAY(Doubles) RELAY(Mixed) RELAY(Packed) RELAY(Large)
RELAY(char) RELAY(short) RELAY(bool) RELAY(float)

// The struct does not fit in the one register that is left, so `g` takes that.
#define MANY long a, long b, long c, long d, Longs pair, long g, long h, \
    double x1, double x2, double x3, double x4, double x5, double x6, double x7, double x8, float x9
double relay_many(double (*java)(MANY), MANY) {
    return java(a, b, c, d, pair, g, h, x1, x2, x3, x4, x5, x6, x7, x8, x9);
}

int fail(int code) {
    errno = code;
    return -1;
}

void reverse(int *first, int count) {
    for (int *last = first + count - 1; first < last; first++, last--) {
        int kept = *first;
        *first = *last;
        *last = kept;
    }
}

static void *twice(void *java) {
    ((void (*)(void)) java)();
    ((void (*)(void)) java)();
    return 0;
}

void on_a_new_thread(void *java) {
    pthread_t thread;
    pthread_create(&thread, 0, twice, java);
    pthread_join(thread, 0);
}
