// MinGW's square root rounds twice, first to the x87's 64 bits, and is then one bit off once in some
// thousands. GCC calls it in code that it does not optimise for speed, and elsewhere uses this instruction.
#include <emmintrin.h>

extern "C" double sqrt(double x) {
    const __m128d number = _mm_set_sd(x);
    return _mm_cvtsd_f64(_mm_sqrt_sd(number, number));
}
