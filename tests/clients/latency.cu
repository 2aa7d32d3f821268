// Times a call on a tiny array that is on the GPU, against the same work in a bare kernel.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <vector>

#include "tiny.h"

__global__ void bare(const double* x, double* y) { y[threadIdx.x] = 2 * x[threadIdx.x] + 1; }

template <class Call>
double median_us(Call call) {
    std::vector<double> times(5000);
    for (double& time : times) {
        const auto start = std::chrono::steady_clock::now();
        call();
        time = std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
    }
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

int main() {
    double *x, *y;
    cudaMalloc(&x, 1024 * sizeof(double));
    cudaMalloc(&y, 1024 * sizeof(double));
    cudaMemset(x, 0, 1024 * sizeof(double));
    m2c_error error;
    bool failed = false;
    const double ours = median_us([&] { failed |= tiny_device(x, y, nullptr, &error) != M2C_OK; });
    const double plain = median_us([&] { bare<<<1, 1024>>>(x, y), cudaStreamSynchronize(nullptr); });
    printf("A call takes %.1f us; a bare launch and its wait take %.1f us\n", ours, plain);
    return failed;
}
