// Two entry points of one library: shared state, an input on the GPU, and each product's form of a bounded array.
// And a second library, whose outputs vary in class and orientation.
#include <cuda_runtime.h>

#include <string>
#include <vector>

#include "balance.h"
#include "deposit.h"
#include "deposit_terminate.h"
#include "graded.h"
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

static void outputs_keep_their_declared_types() {
    const double x[] = {1, 3};
    const int one[] = {1}, two[] = {2};
    float y[8];
    double kept[8];
    int y_size[1], kept_size[1];
    graded(x, two, 2, y, y_size, kept, kept_size);
    REQUIRE(y_size[0] == 2 && y[0] == 0 && y[1] == 1 && kept_size[0] == 1 && kept[0] == 3);
    graded(x, two, 0, y, y_size, kept, kept_size);
    REQUIRE(y[0] == 1 && y[1] == 3 && kept_size[0] == 2);
    graded(x, one, 2, y, y_size, kept, kept_size);
    REQUIRE(y_size[0] == 1 && kept_size[0] == 0);

    void* memory = nullptr;
    REQUIRE(cudaMalloc(&memory, 3 * sizeof kept) == cudaSuccess);
    REQUIRE(cudaMemcpy(memory, x, sizeof x, cudaMemcpyHostToDevice) == cudaSuccess);
    double *on_device = static_cast<double*>(memory), *kept_on_device = on_device + 8;
    float* y_on_device = reinterpret_cast<float*>(kept_on_device + 8);
    m2c_error error;
    const auto call = [&](double limit) {
        return graded_device(on_device, two, limit, y_on_device, y_size, kept_on_device, kept_size, nullptr, &error);
    };
    REQUIRE(call(2) == M2C_OK && cudaMemcpy(y, y_on_device, sizeof y, cudaMemcpyDeviceToHost) == cudaSuccess);
    REQUIRE(y[0] == 0 && y[1] == 1);
    REQUIRE(call(-1) == M2C_ERROR && std::string(error.identifier) == "mat2cuda:oneClass");
    cudaFree(memory);
}

int main() {
    an_input_on_the_gpu();
    bounded_arrays();
    outputs_keep_their_declared_types();
    deposit_terminate();
    std::puts("the caller of two entry points passed");
}
