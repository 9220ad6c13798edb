#include "diagnose/evidence/supplied.h"

#include <fnmatch.h>

const struct runtime ol_c_library = {"libc", "lib@(c|c_nano|g|g_nano|msvcrt|ucrt).*"};

static const struct runtime libgcc = {"libgcc", "lib@(gcc|gcc_s|clang_rt.builtins*).*"};
static const struct runtime unwinder = {"libgcc_eh", "lib@(gcc_eh|gcc_s|unwind).*"};
static const struct runtime cxx = {"libstdc++", "lib@(stdc++*|supc++*|c++|c++abi).*"};
static const struct runtime llvm_cxx = {"libc++", "libc++.*"};
static const struct runtime fortran = {"libgfortran", "libgfortran.*"};
static const struct runtime atomic = {"libatomic", "libatomic.*"};
static const struct runtime asan = {"libasan", "lib?(clang_rt.)asan[.-]*"};
static const struct runtime hwasan = {"libhwasan", "lib?(clang_rt.)hwasan[.-]*"};
static const struct runtime msan = {"libclang_rt.msan", "libclang_rt.msan*"};
static const struct runtime tsan = {"libtsan", "lib?(clang_rt.)tsan*"};
static const struct runtime ubsan = {"libubsan", "lib?(clang_rt.)ubsan*"};
static const struct runtime fuzzer = {"libFuzzer", "libclang_rt.fuzzer*"};
static const struct runtime gcov = {"libgcov", "libgcov.*"};
static const struct runtime profile = {"libclang_rt.profile", "libclang_rt.profile*"};
static const struct runtime gomp = {"libgomp", "libgomp.*"};
static const struct runtime omp = {"libomp", "lib?(i)omp*"};
static const struct runtime nosys = {"libnosys", "libnosys.*"};

/* The first row that matches counts. */
static const struct supplied table[] = {
    {"__asan_*", &asan, .option = "-fsanitize=address"},
    {"__hwasan_*", &hwasan, .option = "-fsanitize=hwaddress"},
    {"__msan_*", &msan, .option = "-fsanitize=memory"},
    {"__tsan_*", &tsan, .option = "-fsanitize=thread"},
    {"__ubsan_*", &ubsan, .option = "-fsanitize=undefined"},
    {"__@(sanitizer_cov|sancov)_*", &fuzzer, .option = "-fsanitize=fuzzer"},
    {"__gcov_*", &gcov, .option = "--coverage"},
    {"llvm_gc@(da|ov)_*", &profile, .option = "--coverage"},
    {"__llvm_profile_*", &profile, .option = "-fprofile-instr-generate"},
    {"GOMP_*", &gomp, .option = "-fopenmp"},
    {"__kmpc_*", &omp, .option = "-fopenmp"},
    {"omp_@([gs]et|in)_*", &gomp, .option = "-fopenmp"},

    {"__stack_chk_*", &ol_c_library, .option = "-fstack-protector", .off = "-fno-stack-protector"},
    {"__*_chk", &ol_c_library, "_FORTIFY_SOURCE", "-U_FORTIFY_SOURCE", .headers = "glibc"},
    {"__cyg_profile_func_*", &ol_c_library, .option = "-finstrument-functions",
     .off = "-fno-instrument-functions"},
    {"__cxa_atexit", &ol_c_library, .option = "-fuse-cxa-atexit", .off = "-fno-use-cxa-atexit"},
    {"__cxa_guard_*", &cxx, .option = "-fthreadsafe-statics", .off = "-fno-threadsafe-statics"},
    {"@(_ZTVN10__cxxabiv1*|__dynamic_cast)", &cxx, .option = "-frtti", .off = "-fno-rtti"},
    {"__@(gxx_personality_*|cxa_*@(catch|throw|exception|cleanup))", &cxx, .option = "-fexceptions",
     .off = "-fno-exceptions"},
    {"@(_Unwind_*|__gcc_personality_*)", &unwinder, .option = "-fexceptions",
     .off = "-fno-exceptions"},
    {"__aarch64_@(cas|swp|ld)*", &libgcc, .option = "-moutline-atomics",
     .off = "-mno-outline-atomics"},
    {"@(mem@(cpy|move|set|cmp)|__aeabi_mem*)", &ol_c_library, .form = OL_LIBRARY_FREESTANDING},

    {"__isoc23_*", &ol_c_library, .headers = "glibc 2.38"},
    {"_dl_find_object", &ol_c_library, .headers = "glibc 2.35"},
    {"__*@(_time64|time64_r|time64)", &ol_c_library, .headers = "glibc 2.34"},
    {"__libc_single_threaded", &ol_c_library, .headers = "glibc 2.32"},
    {"__@(*_finite|?([fl])xstat*)", &ol_c_library, .headers = "glibc 2.30"},
    {"@(__isoc99_*|__ctype_*_loc|__errno_location|__assert_fail|_IO_*|__libc_*|__strdup)",
     &ol_c_library, .headers = "glibc"},
    {"@(_impure_ptr|__errno|__getreent|_ctype_|__assert_func)", &ol_c_library, .headers = "newlib"},

    {"__atomic_*", .runtime = &atomic},
    {"__@(aeabi_*|gnu_thumb1_*|sync_*|riscv_@(save|restore)_*|*[sdtxhq][if][234]|fix*|float*)",
     .runtime = &libgcc},
    {"@(?(_)__chkstk?(_ms)|__morestack|__emutls_*|__cpu_model)", .runtime = &libgcc},
    {"_gfortran_*", .runtime = &fortran},
    {"_Z?(T[VITS])N?(K)St3__1*", .runtime = &llvm_cxx},
    {"@(__cxa_*|_Zn[wa][jmy]|_Zd[la]Pv?([jmy]))", .runtime = &cxx},
    {"_ZSt+([0-9])@(__*|ios_base*|c@(out|err|in)|@(to|from)_chars*|terminatev)", .runtime = &cxx},
    {"_ZN?(K)St@(*_M_*|7__cxx11*stream*|10filesystem*|6thread*|8ios_base*)", .runtime = &cxx},

    {"_@(sbrk|write|read|open|close|lseek|fstat|isatty|kill|getpid|exit|gettimeofday|times)",
     &nosys, "--specs=nosys.specs", .form = OL_UNDEFINED_SYSTEM_CALL},
    {"@(__ehdr_start|__executable_start)", .form = OL_UNDEFINED_HEADER},
    {"_binary_*_@(start|end|size)", .form = OL_UNDEFINED_EMBEDDED_FILE},
    {"@(?(_|__)end?(__)|__[hH]eap?(_)@(start|Base))", .form = OL_UNDEFINED_BY_SCRIPT,
     .example = ".bss : { ... } >RAM  NAME = .;"},
    {"@(_|__)@(sidata|data_load*|data_source)", .form = OL_UNDEFINED_BY_SCRIPT,
     .example = "NAME = LOADADDR(.data);"},
    {"@(_|__)@(estack|stack|[sS]tack?(_)[tT]op)", .form = OL_UNDEFINED_BY_SCRIPT,
     .example = "NAME = ORIGIN(RAM) + LENGTH(RAM);"},
    {"@(?(_|__)@(s|e|si)@(data|bss|text|stack|heap)|__global_pointer$)",
     .form = OL_UNDEFINED_BY_SCRIPT},
    {"@(_|__)@(data|bss|heap|stack|Heap|Stack|Min_Heap|Min_Stack)?(_)@([sS]tart|[eE]nd|[tT]op|"
     "[lL]imit|[sS]ize|[bB]ase|load*|source)?(__)",
     .form = OL_UNDEFINED_BY_SCRIPT},
    {"__@(@(?(pre)init|fini)_array|exidx|copy_table|zero_table)_@(start|end)?(__)",
     .form = OL_UNDEFINED_BY_SCRIPT},
    {"__@(start|stop)_*", .form = OL_UNDEFINED_SECTION_BOUND},
    {"_ZN*@(16staticMetaObjectE|11qt_metaca*|10metaObjectEv)", .form = OL_UNDEFINED_META_OBJECT},
    {"@(_R[INC][a-zA-Z]*[0-9]*|_ZN*17h+([0-9a-f])E|__rust_*|rust_@(eh_personality|begin_unwind))",
     .form = OL_UNDEFINED_RUST},
};

const struct supplied *ol_supplied(const char *symbol)
{
    enum { LONGEST = 1024 }; /* matching can take the cube of the length */
    if (strlen(symbol) >= LONGEST)
        return NULL;
    for (size_t i = 0; i < OL_COUNT(table); i++)
        if (fnmatch(table[i].names, symbol, FNM_EXTMATCH) == 0)
            return &table[i];
    return NULL;
}

bool ol_is_runtime(const struct runtime *runtime, const char *path)
{
    return runtime && fnmatch(runtime->files, basename(path), FNM_EXTMATCH) == 0;
}

const char *ol_runtime_on_line(const ol_context *context, const struct runtime *runtime)
{
    OL_EACH (spec, &context->replay->specs)
        if (spec->path && ol_is_runtime(runtime, spec->path))
            return spec->path;
    return NULL;
}
