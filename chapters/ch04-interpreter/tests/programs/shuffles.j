; Locals and constants that wait on the stack while the things around them change.

.class public Cases

.method static digits(IIIIII)I
    iload_0
    bipush 10
    imul
    iload 1
    iadd
    bipush 10
    imul
    iload 2
    iadd
    bipush 10
    imul
    iload 3
    iadd
    bipush 10
    imul
    iload 4
    iadd
    bipush 10
    imul
    iload 5
    iadd
    ireturn
.end method

.method public static dup_x1()I
    iconst_1
    istore_0
    iconst_2
    istore_1
    iload_0
    iconst_3
    iload_1
    iconst_2
    iadd
    iload_1
    dup_x1
    iinc 0 6
    iinc 1 6
    iconst_0
    invokestatic Cases/digits(IIIIII)I
    ireturn
.end method

.method public static dup_x2()I
    iconst_1
    istore_0
    iconst_2
    istore_1
    iload_0
    iconst_3
    iload_1
    iconst_2
    iadd
    iload_1
    dup_x2
    iinc 0 6
    iinc 1 6
    iconst_0
    invokestatic Cases/digits(IIIIII)I
    ireturn
.end method

.method public static dup2()I
    iconst_1
    istore_0
    iconst_2
    istore_1
    iload_0
    iconst_3
    iload_1
    iconst_2
    iadd
    iload_1
    dup2
    iinc 0 6
    iinc 1 6
    invokestatic Cases/digits(IIIIII)I
    ireturn
.end method

.method public static dup2_x1()I
    iconst_1
    istore_0
    iconst_2
    istore_1
    iload_0
    iconst_3
    iload_1
    iconst_2
    iadd
    iload_1
    dup2_x1
    iinc 0 6
    iinc 1 6
    invokestatic Cases/digits(IIIIII)I
    ireturn
.end method

.method public static dup2_x2()I
    iconst_1
    istore_0
    iconst_2
    istore_1
    iload_0
    iconst_3
    iload_1
    iconst_2
    iadd
    iload_1
    dup2_x2
    iinc 0 6
    iinc 1 6
    invokestatic Cases/digits(IIIIII)I
    ireturn
.end method

.method public static swap()I
    iconst_1
    istore_0
    iconst_2
    istore_1
    iload_0
    iconst_3
    iload_1
    iconst_2
    iadd
    iload_1
    swap
    iinc 0 6
    iinc 1 6
    iconst_0
    iconst_0
    invokestatic Cases/digits(IIIIII)I
    ireturn
.end method

.method public static exchange()I
    iconst_1
    istore_0
    iconst_2
    istore_1
    iload_0
    iload_1
    istore_0
    istore_1
    iload_0
    iload_1
    isub
    ireturn
.end method

; The long is still on the stack when each half of its local is reused.
.method public static halfOverwritten()J
    ldc2_w 81985529216486895L
    lstore_1
    lload_1
    iconst_0
    istore_2
    lreturn
.end method

.method public static overlapped()J
    iconst_5
    istore_1
    iload_1
    ldc2_w -1L
    lstore_0
    i2l
    lload_0
    ladd
    lreturn
.end method

.method public static retyped()Ljava/lang/Object;
    ldc "kept"
    astore_0
    aload_0
    bipush -8
    istore_0
    iconst_1
    newarray int
    pop
    areturn
.end method

.method public static underALong()Ljava/lang/Object;
    ldc "kept"
    astore_1
    aload_1
    ldc2_w -8L
    lstore_0
    iconst_1
    newarray int
    pop
    areturn
.end method

.method public static fullStack()I
    .limit stack 2
    invokestatic Cases/exchange()I
    invokestatic Cases/swap()I
    swap
    isub
    ireturn
.end method

.method public static farLocals()J
    .limit locals 9000
    ldc2_w 7L
    lstore 8998
    iconst_1
    istore 256
    iinc 256 -30000
    lload 8998
    iload 256
    i2l
    lmul
    lreturn
.end method

.method public static backwards()I
    goto start
end:
    iadd
    ireturn
start:
    iconst_4
    iconst_5
    goto_w end
.end method

.method public static branchToNext()I
    iconst_4
    iconst_1
    ifne next
next:
    iconst_0
    lookupswitch default: last
last:
    ireturn
.end method

; The second arm translates to nothing, and lies between a jump and that jump's target.
.method public static emptyArm()I
    iconst_1
    istore_0
    iconst_5
    iload_0
    ifne other
    istore_0
    goto join
other:
    pop
join:
    iinc 0 10
    iload_0
    ireturn
.end method
