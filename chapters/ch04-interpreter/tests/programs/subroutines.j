; `jsr` and `ret`, in every shape that the verifier allows.

.class public Cases

.method public static nested()I
    iconst_1
    istore_0
    jsr outer
    iinc 0 5
    jsr_w outer
    iload_0
    ireturn
outer:
    astore_1
    jsr inner
    iinc 0 1
    jsr inner
    ret 1
inner:
    wide astore 300
    iload_0
    iconst_3
    imul
    istore_0
    wide ret 300
.end method

.method public static leftByGoto()I
    iconst_0
    istore_0
again:
    jsr sub
    iinc 0 100
    iload_0
    ireturn
sub:
    astore_1
    iinc 0 1
    iload_0
    iconst_5
    if_icmplt again
    ret 1
.end method

.method public static leftForGood()I
    iconst_3
    istore_0
    jsr sub
    iconst_m1
    ireturn
sub:
    pop
    iinc 0 4
    goto out
out:
    iload_0
    ireturn
.end method

.method public static leftByException()I
    iconst_0
    istore_0
again:
    jsr sub
    iload_0
    ireturn
sub:
    astore_1
    iconst_1
    iload_0
    iconst_3
    idiv
    idiv
    pop
    ret 1
caught:
    pop
    iinc 0 1
    goto again
    .catch all from sub to caught using caught
.end method

.method public static catchesInside()I
    iconst_0
    istore_0
    jsr sub
    jsr sub
    iload_0
    ireturn
sub:
    astore_1
try:
    aconst_null
    athrow
caught:
    pop
    iinc 0 7
    ret 1
    .catch all from try to caught using caught
.end method

.method public static returnsTwoLevels()I
    iconst_0
    istore_0
    jsr outer
    iinc 0 10
    jsr outer
    iload_0
    ireturn
outer:
    astore_1
    jsr inner
    iinc 0 1000
    ret 1
inner:
    astore_2
    iinc 0 1
    ret 1
.end method

.method public static returnsFromInside()I
    jsr sub
    iconst_1
    ireturn
sub:
    astore_0
    iconst_2
    ireturn
.end method

; Local 0 is a number during one call and a reference during the other.
.method public static twoTypesInOneLocal()Ljava/lang/Object;
    bipush -8
    istore_0
    jsr sub
    iload_0
    invokestatic java/lang/String/valueOf(I)Ljava/lang/String;
    astore_0
    jsr sub
    aload_0
    areturn
sub:
    astore_1
    iconst_1
    newarray int
    pop
    ret 1
.end method

.method public static worksOnTheStack()I
    iconst_5
    istore_0
    iload_0
    iconst_2
    jsr sub
    iload_0
    jsr sub
    ireturn
sub:
    astore_1
    iinc 0 1
    imul
    ret 1
.end method

.method public static storesItsAddressLate()I
    iconst_4
    jsr sub
    jsr sub
    ireturn
sub:
    swap
    iconst_3
    imul
    swap
    astore_0
    ret 0
.end method

.method public static copiesItsAddress()I
    iconst_0
    istore_0
    jsr sub
    jsr sub
    iload_0
    ireturn
sub:
    dup
    astore_1
    astore_2
    iinc 0 2
    ret 2
.end method

.method public static oldFinally()I
    iconst_0
    istore_0
try:
    iconst_1
    iload_0
    idiv
    istore_3
    jsr finally
    iload_3
    ireturn
any:
    astore_1
    jsr finally
    aload_1
    athrow
finally:
    astore_2
    ldc "finally"
    invokestatic Report/say(Ljava/lang/String;)V
    ret 2
    .catch all from try to any using any
.end method
