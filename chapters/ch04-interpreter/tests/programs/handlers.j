; Exception tables and locks.

.class public Cases

.method public static firstRowWins()I
try:
    aconst_null
    athrow
a:
    iconst_1
    ireturn
b:
    iconst_2
    ireturn
c:
    iconst_3
    ireturn
    .catch java/lang/Error from try to a using a
    .catch java/lang/Exception from try to a using b
    .catch java/lang/NullPointerException from try to a using c
.end method

.method public static endIsNotCovered()I
try:
    aconst_null
end:
    athrow
caught:
    iconst_1
    ireturn
    .catch all from try to end using caught
.end method

.method public static operandsFromOutside()I
    iconst_1
    iconst_0
try:
    idiv
end:
    ireturn
caught:
    pop
    iconst_2
    ireturn
    .catch all from try to end using caught
.end method

.method public static storeIsOutside()I
    iconst_5
    istore_0
    iconst_0
    istore_1
try:
    iconst_1
    iload_1
    idiv
end:
    istore_0
out:
    iload_0
    ireturn
caught:
    pop
    goto out
    .catch all from try to end using caught
.end method

; The handler is also reached by falling into it.
.method public static handlerCoversItself()I
    iconst_0
    istore_0
    aconst_null
again:
    pop
    iinc 0 1
    bipush 50
    iload_0
    iconst_4
    idiv
    idiv
end:
    ireturn
    .catch all from again to end using again
.end method

; The test is copied to the foot of the loop, and its handler must go with it.
.method public static loopTestIsCovered()I
    iconst_3
    istore_0
test:
    bipush 6
    iload_0
    idiv
    ifeq out
body:
    iinc 0 -1
    goto test
out:
    iconst_1
    ireturn
caught:
    pop
    iconst_2
    ireturn
    .catch all from test to body using caught
.end method

.method public static loopBodyIsCovered()I
    iconst_3
    istore_0
test:
    bipush 6
    iload_0
    idiv
    ifeq out
body:
    iinc 0 -1
    goto test
out:
    iconst_1
    ireturn
caught:
    pop
    iconst_2
    ireturn
    .catch all from body to out using caught
.end method

.method public static missingCatchType()I
    invokestatic Lost/run()I
    ireturn
.end method

.method public static receiverIsOverwritten()I
    new Box
    dup
    invokespecial Box/<init>()V
    invokevirtual Box/forget()I
    ireturn
.end method

.method public static lockNull()V
    aconst_null
    monitorenter
    return
.end method

.method public static unlockNull()V
    aconst_null
    monitorexit
    return
.end method

.method public static unlockUnlocked()I
try:
    ldc "lock"
    monitorexit
    iconst_0
    ireturn
caught:
    pop
    iconst_1
    ireturn
    .catch java/lang/IllegalMonitorStateException from try to caught using caught
.end method

.method public static unlockOutOfOrder()V
    ldc "a"
    monitorenter
    ldc "b"
    dup
    monitorenter
    ldc "a"
    monitorexit
    monitorexit
    return
.end method

.class Box
.constructor

.method synchronized forget()I
    bipush 9
    istore_0
    iload_0
    ireturn
.end method

.class Lost

.method static run()I
try:
    aconst_null
    athrow
caught:
    pop
    iconst_1
    ireturn
    .catch Missing from try to caught using caught
.end method
