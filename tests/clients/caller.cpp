// Two generated libraries in one program, called as a client of GPU Coder's output would call them.
#include <cuda_runtime.h>
#include <unistd.h>

#include <fstream>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "blend.h"
#include "blend_initialize.h"
#include "blend_terminate.h"
#include "require.h"
#include "survey.h"
#include "survey_emxAPI.h"
#include "survey_terminate.h"
#include "survey_types.h"

constexpr int count = 300 * 400;
static const std::vector<double> ones(count, 1), fives(count, 5);
static const int two_picks[] = {1, 2};

static double blended(double weight, double last_pick = count) {
    std::vector<double> y(count);
    const double pick[] = {1, last_pick};
    double total = 0;
    blend(ones.data(), fives.data(), weight, pick, two_picks, y.data(), &total);
    REQUIRE(y == std::vector<double>(count, total / 2));
    return total;
}

static void fixed_and_bounded_arrays() {
    REQUIRE(blended(0.25) == 8);
    std::string message;
    try {
        blended(0.25, count + 1);
    } catch (const std::runtime_error& error) {
        message = error.what();
    }
    REQUIRE(message.find("blend.m:4") != std::string::npos && message.find("120001") != std::string::npos);
    REQUIRE(blended(0.5) == 6);
}

static void several_threads() {
    std::vector<std::thread> threads;
    for (int t = 0; t < 4; ++t) {
        threads.emplace_back([t] {
            for (int i = 0; i < 10; ++i) REQUIRE(blended(t) == 10 - 8 * t);
        });
    }
    for (std::thread& thread : threads) thread.join();
}

static double* on_device(const double* values, size_t length) {
    void* data = nullptr;
    REQUIRE(cudaMalloc(&data, 8 * length) == cudaSuccess);
    REQUIRE(cudaMemcpy(data, values, 8 * length, cudaMemcpyHostToDevice) == cudaSuccess);
    return static_cast<double*>(data);
}

static void device_pointers() {
    const double picks[] = {3, 0};
    double *a = on_device(ones.data(), count), *b = on_device(fives.data(), count), *y = on_device(ones.data(), count);
    double *pick = on_device(picks, 2), total = 0, last = 0;
    const int one_pick[] = {1, 1};
    m2c_error error;
    REQUIRE(blend_device(a, b, 0.75, pick, one_pick, y, &total, nullptr, &error) == M2C_OK && total == 2);
    REQUIRE(cudaMemcpy(&last, y + count - 1, 8, cudaMemcpyDeviceToHost) == cudaSuccess && last == 2);
    REQUIRE(blend_device(a, b, 0.75, pick, two_picks, y, &total, nullptr, &error) == M2C_ERROR && error.line == 4);
    for (double* data : {a, b, y, pick}) cudaFree(data);
}

static int surveyed() {
    creal32_T values[] = {{3, 4}, {0.5f, 0}, {0, -2}};
    emxArray_creal32_T *z = emxCreateWrapper_creal32_T(values, 3, 1), *kept;
    emxInitArray_creal32_T(&kept, 1);
    const struct0_T options = {2, 1, {{'h', 'i'}, {1, 2}}};
    struct1_T report;
    emxInit_struct1_T(&report);
    survey(z, &options, kept, &report);
    REQUIRE(kept->size[0] == 2 && kept->data[0].re == 6 && kept->data[1].im == -4);
    REQUIRE(report.large->size[0] == 3 && report.large->data[0] && !report.large->data[1]);
    emxDestroy_struct1_T(&report);
    emxDestroyArray_creal32_T(kept);
    emxDestroyArray_creal32_T(z);
    return report.calls;
}

static void structs_and_persistent_variables() {
    REQUIRE(surveyed() == 1 && surveyed() == 2);
    survey_reset();
    REQUIRE(surveyed() == 1);
}

static long resident_bytes() {
    long size = 0, pages = 0;
    std::ifstream("/proc/self/statm") >> size >> pages;
    return pages * sysconf(_SC_PAGESIZE);
}

static void warm_calls_allocate_and_leak_nothing() {
    m2c_usage before, after;
    blended(0);
    blend_program()->usage(&before);
    const long resident = resident_bytes();
    for (int i = blend_program()->on_gpu ? 10000 : 100; i > 0; --i) blended(0);
    blend_program()->usage(&after);
    REQUIRE(after.allocations == before.allocations && after.device_bytes == before.device_bytes);
    REQUIRE(resident_bytes() < resident + (4 << 20));
}

int main() {
    blend_initialize();
    fixed_and_bounded_arrays();
    several_threads();
    device_pointers();
    structs_and_persistent_variables();
    warm_calls_allocate_and_leak_nothing();
    survey_terminate();
    REQUIRE(blended(1) == 2);
    blend_terminate();
    std::puts("the C++ caller passed");
}
