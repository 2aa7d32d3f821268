// Two entry points of one library: shared state, an input on the GPU, and each product's form of a bounded array.
#include <cuda_runtime.h>

#include <vector>

#include "balance.h"
#include "deposit.h"
#include "deposit_terminate.h"
#include "require.h"

constexpr int count = 100 * 200;

static void an_input_on_the_gpu() {
    std::vector<double> host(count, 1);
    void *x = nullptr, *y = nullptr;
    REQUIRE(cudaMalloc(&x, 8 * count) == cudaSuccess && cudaMalloc(&y, 8 * count) == cudaSuccess);
    REQUIRE(cudaMemcpy(x, host.data(), 8 * count, cudaMemcpyHostToDevice) == cudaSuccess);
    deposit(static_cast<double*>(x), static_cast<double*>(y));
    deposit(static_cast<double*>(y), host.data());
    REQUIRE(host == std::vector<double>(count, 4));
    m2c_usage usage;
    deposit_program()->usage(&usage);
    REQUIRE(usage.uploaded_bytes < 8 * count);
    cudaFree(x);
    cudaFree(y);
}

static void bounded_arrays() {
    double weights[] = {1, 3}, total = 0;
    const int size[] = {1, 2};
    static double shares[10000];
    int shares_size[2];
    balance(weights, size, &total, shares, shares_size);
    REQUIRE(total == 3 * count && shares_size[1] == 2 && shares[1] == 0.75 * total);

    deposit_reset();
    emxArray_real_T *wrapped = emxCreateWrapper_real_T(weights, 1, 2), *grown;
    emxInitArray_real_T(&grown, 2);
    balance(wrapped, &total, grown);
    REQUIRE(total == 0 && grown->size[1] == 2);
    emxDestroyArray_real_T(wrapped);
    emxDestroyArray_real_T(grown);
}

int main() {
    an_input_on_the_gpu();
    bounded_arrays();
    deposit_terminate();
    std::puts("the caller of two entry points passed");
}
