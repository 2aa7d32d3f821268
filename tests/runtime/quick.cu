// The cheaper forms of costly operations, against the plain ones, inside a kernel.
#include "check.h"

enum Form { reciprocal, root, inverse_root, inverse_root_cubed, exponential, logarithm, error_function, forms };

RT_HD double ulps(double found, double wanted) {
    if (found == wanted || (found != found && wanted != wanted)) return 0;
    const double apart = ::fabs(found - wanted) / (::fabs(wanted) * 0x1p-52);
    return apart == apart ? apart : rt::inf<double>();
}

// Any sign and digits, and an exponent between -most and most.
RT_HD double scrambled(uint64_t seed, int most) {
    for (int round = 0; round < 3; ++round) seed = (seed ^ seed >> 29) * 0x9e3779b97f4a7c15 + 1;
    return rt::typecast<double>((seed & 0x800fffffffffffff) | (1023 - most + (seed >> 52 & 0x7ff) % (2 * most + 1)) << 52);
}

RT_HD void compare(double wide, double narrow, double* worst) {
    const auto note = [&](Form form, double found, double wanted) { worst[form] = ::fmax(worst[form], ulps(found, wanted)); };
    note(reciprocal, rt::quick_reciprocal(wide), 1 / wide);
    note(root, rt::quick_sqrt(wide), ::sqrt(wide));
    note(inverse_root, rt::rsqrt(wide), 1 / ::sqrt(wide));
    note(inverse_root_cubed, rt::rsqrt_cubed(narrow), 1 / (narrow * ::sqrt(narrow)));
    note(logarithm, rt::quick_log(wide), ::log(wide));
    note(logarithm, rt::quick_log(narrow), ::log(narrow));
    note(exponential, rt::quick_exp(narrow * 40), ::exp(narrow * 40));
    note(error_function, rt::quick_erfc(narrow), ::erfc(narrow));
}

static __global__ void find_worst(double* all) {
    const int thread = thread_number();
    double* const worst = all + thread * forms;
    for (uint64_t k = 0; k < 1000; ++k) {
        const uint64_t seed = 3 * (1000 * thread + k);
        compare(scrambled(seed, 1000), scrambled(seed + 2, 3), worst);
    }
    const double edges[] = {0.0, -0.0, 1, -1, rt::inf<double>(), -rt::inf<double>(), rt::nan<double>(), 1e300};
    compare(edges[thread % 8], edges[thread % 8], worst);
}

TEST(quick_functions_are_close) {
    constexpr int threads = 1024;
    rt::Array<double> all = array_of(std::vector<double>(threads * forms));
    rt::launch(find_worst, blocks_for(threads), 256, all.device_write());
    const double allowed[forms] = {1, 1, 2, 3, 1, 1, 6};
    double worst[forms] = {};
    for (int k = 0; k < threads * forms; ++k) worst[k % forms] = ::fmax(worst[k % forms], all.host()[k]);
    for (int form = 0; form < forms; ++form) {
        if (worst[form] > allowed[form]) report_failure(__FILE__, form, std::to_string(worst[form]) + " ulps");
    }
}
