//! The compilers' flags, under HotSpot's names where it has them.

use crate::command::Commands;

ch03_runtime::flags! { FLAGS:
    USE_COMPILER: bool = "UseCompiler", true,
        "Compiles the methods that run most. -Xint turns it off.";
    USE_INTERPRETER: bool = "UseInterpreter", true,
        "Waits for a method to be hot. With -Xcomp, its first call is at tier 3 and its second at 4.";
    BACKGROUND_COMPILATION: bool = "BackgroundCompilation", true,
        "Lets a thread go on while tier 4 compiles for it. -Xbatch turns it off.";
    TIERED_STOP_AT_LEVEL: usize = "TieredStopAtLevel", 4,
        "The highest tier: 0 interprets, 1 is templates, 2 adds counters, 3 profiles, 4 optimises.";
    CI_COMPILER_COUNT: usize = "CICompilerCount", 0,
        "The threads that compile at tier 4; 0 means one for every three processors, up to four.";
    RESERVED_CODE_CACHE_SIZE: usize = "ReservedCodeCacheSize", 240 << 20,
        "The most bytes that machine code may take, up to 448m.";
    TIER3_INVOCATION_THRESHOLD: usize = "Tier3InvocationThreshold", 200,
        "The calls after which a method leaves the interpreter.";
    TIER3_BACK_EDGE_THRESHOLD: usize = "Tier3BackEdgeThreshold", 1000,
        "The rounds of one loop after which its method leaves the interpreter.";
    TIER4_INVOCATION_THRESHOLD: usize = "Tier4InvocationThreshold", 5000,
        "The calls at tier 3 after which a method is optimised.";
    TIER4_MIN_INVOCATION_THRESHOLD: usize = "Tier4MinInvocationThreshold", 600,
        "The calls that are enough if the method's loops bring it up to Tier4CompileThreshold.";
    TIER4_COMPILE_THRESHOLD: usize = "Tier4CompileThreshold", 15000,
        "See Tier4MinInvocationThreshold.";
    TIER4_BACK_EDGE_THRESHOLD: usize = "Tier4BackEdgeThreshold", 40000,
        "The rounds at tier 3 after which a loop is optimised while it runs.";
    USE_ON_STACK_REPLACEMENT: bool = "UseOnStackReplacement", true,
        "Optimises a loop that is running, without waiting for its method's next call.";
    DONT_COMPILE_HUGE_METHODS: bool = "DontCompileHugeMethods", true,
        "Keeps methods of over 8000 bytes from tier 4.";
    COMPILE_COMMAND: Commands = "CompileCommand", Commands::NONE,
        "Says to exclude, compileonly, inline, dontinline or print methods: dontinline,Main::add.";
    INLINE: bool = "Inline", true,
        "Builds callees into their callers.";
    MAX_INLINE_SIZE: usize = "MaxInlineSize", 35,
        "The most bytes of bytecode that are inlined at an ordinary call.";
    FREQ_INLINE_SIZE: usize = "FreqInlineSize", 325,
        "The most that are inlined at a hot one.";
    MAX_INLINE_LEVEL: usize = "MaxInlineLevel", 15,
        "The most calls that are inlined one inside another.";
    DO_ESCAPE_ANALYSIS: bool = "DoEscapeAnalysis", true,
        "Removes the objects that no other method or thread can see.";
    ELIMINATE_LOCKS: bool = "EliminateLocks", true,
        "Removes the locking of such objects, and merges one locked block with the next.";
    USE_LOOP_PREDICATE: bool = "UseLoopPredicate", true,
        "Moves the loads and checks that do not change in a loop out of it.";
    RANGE_CHECK_ELIMINATION: bool = "RangeCheckElimination", true,
        "Checks a loop's first and last index instead of each.";
    USE_SUPER_WORD: bool = "UseSuperWord", true,
        "Does several rounds of a simple loop over arrays with each instruction.";
    LOOP_UNROLL_LIMIT: usize = "LoopUnrollLimit", 60,
        "The most nodes that a loop may have once it is unrolled.";
    PRINT_COMPILATION: bool = "PrintCompilation", false,
        "Prints a line for each compilation, and for each that is thrown away.";
    PRINT_INLINING: bool = "PrintInlining", false,
        "Prints what tier 4 decided about each call.";
    PRINT_IDEAL: bool = "PrintIdeal", false,
        "Prints the graph after each pass, for the methods that CompileCommand=print names.";
    WRITE_PERF_MAP: bool = "WritePerfMap", false,
        "Names each piece of machine code in /tmp/perf-PID.map, where perf looks.";
    DEOPTIMIZE_A_LOT: usize = "DeoptimizeALotInterval", 0,
        "Tests the VM: throws away all tier 4 code every so many milliseconds.";
    VERIFY_CRANELIFT: bool = "VerifyCranelift", false,
        "Tests the VM: has Cranelift check what it is given.";
}
