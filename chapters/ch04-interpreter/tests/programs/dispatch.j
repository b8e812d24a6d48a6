; Calls whose target javac would have refused, or that have none.

.class public Cases
.version 55

.method public static abstractMethod()I
    new Lazy
    dup
    invokespecial Lazy/<init>()V
    invokevirtual Abstract/m()I
    ireturn
.end method

.method public static abstractInterfaceMethod()I
    new Lazy
    dup
    invokespecial Lazy/<init>()V
    invokeinterface Face/f()I
    ireturn
.end method

.method public static interfaceMethodThroughClass()I
    new Lazy
    dup
    invokespecial Lazy/<init>()V
    invokevirtual Abstract/f()I
    ireturn
.end method

.method public static abstractSuper()I
    new Lazy
    dup
    invokespecial Lazy/<init>()V
    invokevirtual Lazy/up()I
    ireturn
.end method

.method public static abstractAgain()I
    new Undone
    dup
    invokespecial Undone/<init>()V
    invokevirtual Good/f()I
    ireturn
.end method

.method public static abstractAgainThroughInterface()I
    new Undone
    dup
    invokespecial Undone/<init>()V
    invokeinterface Face/f()I
    ireturn
.end method

.method public static inheritedAbstractSuper()I
    new Lazier
    dup
    invokespecial Lazier/<init>()V
    invokevirtual Lazier/up()I
    ireturn
.end method

.method public static inheritedImplementationIsNotPublic()I
    new Shyer
    dup
    invokespecial Shyer/<init>()V
    invokeinterface Face/f()I
    ireturn
.end method

; An interface calls its superinterface's method, but only on an instance of its own.
.method public static interfaceSuper()I
    new Heeding
    dup
    invokespecial Heeding/<init>()V
    invokestatic Heir/up(LHeir;)I
    ireturn
.end method

.method public static interfaceSuperOnStranger()I
    new Mended
    dup
    invokespecial Mended/<init>()V
    invokestatic Heir/up(LHeir;)I
    ireturn
.end method

.method public static interfaceSuperOnAnother()I
    new Heeding2
    dup
    invokespecial Heeding2/<init>()V
    invokestatic Heir/up(LHeir;)I
    ireturn
.end method

.method public static conflictThroughClass()I
    new Torn
    dup
    invokespecial Torn/<init>()V
    invokevirtual Torn/d()I
    ireturn
.end method

.method public static conflictThroughSuper()I
    new Mended
    dup
    invokespecial Mended/<init>()V
    invokevirtual Mended/up()I
    ireturn
.end method

.method public static mended()I
    new Mended
    dup
    invokespecial Mended/<init>()V
    invokeinterface Left/d()I
    ireturn
.end method

.method public static defaultBeatsAbstract()I
    new Mixed
    dup
    invokespecial Mixed/<init>()V
    invokeinterface Silent/d()I
    ireturn
.end method

.method public static defaultWithdrawnSomehow()I
    new Muted
    dup
    invokespecial Muted/<init>()V
    invokeinterface Left/d()I
    ireturn
.end method

.method public static implementationIsNotPublic()I
    new Shy
    dup
    invokespecial Shy/<init>()V
    invokeinterface Face/f()I
    ireturn
.end method

.method public static implementationIsStatic()I
    new Still
    dup
    invokespecial Still/<init>()V
    invokeinterface Face/f()I
    ireturn
.end method

; `Low` names `p/High`, but `Middle` has since gained the method.
.method public static superSkipsNothing()I
    new Low
    dup
    invokespecial Low/<init>()V
    invokevirtual Low/up()I
    ireturn
.end method

.method public static packageMethodIsNotOverridden()I
    new Low
    dup
    invokespecial Low/<init>()V
    invokevirtual p/High/callLocal()I
    ireturn
.end method

.method public static privateDoesNotOverride()I
    new Low
    dup
    invokespecial Low/<init>()V
    invokevirtual p/High/open()I
    ireturn
.end method

.method public static objectMethodThroughInterface()I
    new Lazy
    dup
    invokespecial Lazy/<init>()V
    dup
    invokeinterface Face/equals(Ljava/lang/Object;)Z
    ireturn
.end method

.method public static finalObjectMethodThroughInterface()Ljava/lang/Object;
    new Lazy
    dup
    invokespecial Lazy/<init>()V
    invokeinterface Face/getClass()Ljava/lang/Class;
    invokevirtual java/lang/Class/getName()Ljava/lang/String;
    areturn
.end method

.method static through(Ljava/lang/Object;)I
    aload_0
    invokeinterface Face/f()I
    ireturn
.end method

; One call site, which goes on to meet receivers that it must refuse.
.method public static siteLearns()I
    new Good
    dup
    invokespecial Good/<init>()V
    invokestatic Cases/through(Ljava/lang/Object;)I
    ireturn
.end method

.method public static siteMeetsStranger()I
    new Low
    dup
    invokespecial Low/<init>()V
    invokestatic Cases/through(Ljava/lang/Object;)I
    ireturn
.end method

.method public static siteMeetsAbstract()I
    new Lazy
    dup
    invokespecial Lazy/<init>()V
    invokestatic Cases/through(Ljava/lang/Object;)I
    ireturn
.end method

.method public static siteStillWorks()I
    new Good
    dup
    invokespecial Good/<init>()V
    invokestatic Cases/through(Ljava/lang/Object;)I
    ireturn
.end method

.method public static nestmate()I
    invokestatic Host$Guest/peek()I
    ireturn
.end method

.method public static gatecrasher()I
    invokestatic Crasher/peek()I
    ireturn
.end method

.interface Face
.version 52

.method public abstract f()I
.end method

.class abstract Abstract
.implements Face
.constructor

.method abstract m()I
.end method

.class Lazy
.super Abstract
.constructor

.method up()I
    aload_0
    invokespecial Abstract/m()I
    ireturn
.end method

.class Good
.implements Face
.constructor

.method public f()I
    bipush 1
    ireturn
.end method

.class Shy
.implements Face
.constructor

.method f()I
    bipush 2
    ireturn
.end method

.class Still
.implements Face
.constructor

.method public static f()I
    bipush 3
    ireturn
.end method

.interface Left
.version 52

.method public d()I
    bipush 4
    ireturn
.end method

.interface Right
.version 52

.method public d()I
    bipush 5
    ireturn
.end method

.interface Silent
.version 52

.method public abstract d()I
.end method

.interface Quiet
.version 52
.implements Left

.method public abstract d()I
.end method

.class Torn
.implements Left Right
.constructor

.class Mixed
.implements Silent Left
.constructor

.class Muted
.implements Quiet
.constructor

.class Mended
.super Torn
.constructor

.method public d()I
    bipush 6
    ireturn
.end method

.method up()I
    aload_0
    invokespecial Torn/d()I
    ireturn
.end method

.class public p/High
.constructor

.method public m()I
    bipush 7
    ireturn
.end method

.method local()I
    bipush 8
    ireturn
.end method

.method public open()I
    bipush 9
    ireturn
.end method

.method public callLocal()I
    aload_0
    invokevirtual p/High/local()I
    ireturn
.end method

.class Middle
.super p/High
.constructor

.method public m()I
    bipush 10
    ireturn
.end method

.class Low
.super Middle
.constructor

.method public local()I
    bipush 11
    ireturn
.end method

.method private open()I
    bipush 12
    ireturn
.end method

.method up()I
    aload_0
    invokespecial p/High/m()I
    ireturn
.end method

.class Host
.version 55
.nestmembers Host$Guest

.method private static secret()I
    bipush 13
    ireturn
.end method

.class Host$Guest
.version 55
.nesthost Host

.method static peek()I
    invokestatic Host/secret()I
    ireturn
.end method

.class Crasher
.version 55
.nesthost Host

.method static peek()I
    invokestatic Host/secret()I
    ireturn
.end method

.class Undone
.super Good
.constructor
.method public abstract f()I
.end method

.class Shyer
.super Shy
.constructor

.class Lazier
.super Lazy
.constructor
.method up()I
    aload_0
    invokespecial Lazy/m()I
    ireturn
.end method

.interface Heir
.version 52
.implements Left
.method public static up(LHeir;)I
    aload_0
    invokespecial interface Left/d()I
    ireturn
.end method

.class Heeding
.implements Heir
.constructor

.class Heeding2
.super Heeding
.constructor
.method public d()I
    bipush 14
    ireturn
.end method
