/* What glibc's loader calls the processor that we run on. The features come from our own C library,
 * so they are those that the kernel and GLIBC_TUNABLES leave on. */
#include "arch/x86/processor.h"

#if defined __x86_64__ && __has_include(<sys/platform/x86.h>)

#include <cpuid.h>
#include <sys/platform/x86.h>

/* CPU_FEATURE_ACTIVE shifts into the sign bit for the last feature of a register. */
static bool has(unsigned feature)
{
    enum { BITS = 32, REGISTERS = 4 };
    const struct cpuid_feature *leaf = __x86_get_cpuid_feature_leaf(feature / (BITS * REGISTERS));
    return leaf->active_array[feature / BITS % REGISTERS] >> feature % BITS & 1;
}

#define HAS(name) has(x86_cpu_##name)

static bool has_haswell_features(void)
{
    return HAS(AVX2) && HAS(BMI1) && HAS(BMI2) && HAS(FMA) && HAS(LZCNT) && HAS(MOVBE) &&
           HAS(POPCNT);
}

static bool has_common_avx512(void)
{
    return HAS(AVX512CD) && HAS(AVX512BW) && HAS(AVX512DQ) && HAS(AVX512VL);
}

/* As the psABI defines them. */
static unsigned level(void)
{
    if (!(HAS(CMPXCHG16B) && HAS(LAHF64_SAHF64) && HAS(POPCNT) && HAS(SSE3) && HAS(SSSE3) &&
          HAS(SSE4_1) && HAS(SSE4_2)))
        return 1;
    if (!(has_haswell_features() && HAS(AVX) && HAS(F16C) && HAS(OSXSAVE)))
        return 2;
    return HAS(AVX512F) && has_common_avx512() ? 4 : 3;
}

static bool is_intel(void)
{
    unsigned highest, vendor, rest[2];
    __cpuid(0, highest, vendor, rest[0], rest[1]);
    return vendor == signature_INTEL_ebx;
}

/* Only Intel's processors have other names than x86_64. */
bool ol_x86_64_processor(ol_processor *processor)
{
    static const ol_processor any = OL_X86_64_ANY_PROCESSOR;
    enum { HIGHEST_LEVEL = 4 };
    enum { XEON_PHI, HASWELL, PLAIN };
    bool intel = is_intel(), is_phi = intel && HAS(AVX512ER) && HAS(AVX512PF);
    unsigned platform = is_phi ? XEON_PHI : intel && has_haswell_features() ? HASWELL : PLAIN;
    *processor = (ol_processor){.platforms = {any.platforms[platform]}};
    for (unsigned i = 0, count = level() - 1; i < count; i++)
        processor->levels[i] = any.levels[HIGHEST_LEVEL - 1 - count + i];
    for (unsigned first = !(intel && has_common_avx512()), i = first; any.capabilities[i]; i++)
        processor->capabilities[i - first] = any.capabilities[i];
    return true;
}

/* One that runs 64-bit code has all that the 32-bit loader asks about. */
bool ol_i386_processor(ol_processor *processor)
{
    processor->platforms[1] = NULL;
    return true;
}

#else

bool ol_x86_64_processor(ol_processor *processor)
{
    (void)processor;
    return false;
}

bool ol_i386_processor(ol_processor *processor)
{
    (void)processor;
    return false;
}

#endif
