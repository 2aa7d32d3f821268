// The generic entry point, with a function as the compiler would print it.
#include <thread>

#include "check.h"

static rt::Array<double> previous;

static __global__ void scale_all(double* x, double factor, int n) {
    if (thread_number() < n) x[thread_number()] *= factor;
}

// Also returns the first element of the previous call's input, and a random number.
static void scale(rt::Tensor<double> x, double factor, rt::Tensor<double>& y, double& remembered, double& drawn) {
    static const rt::Site negative = {"scale.m", 2, 7, "scale:negative", "The factor is %g."};
    remembered = previous.size() > 0 ? previous.get(0) : -1;
    previous = y.data = x.data;
    if (factor < 0) rt::raise(negative, factor);
    y.size[1] = x.size[1];
    rt::launch(scale_all, blocks_for(x.data.size()), 256, y.data.device_write(), factor, x.data.size());
    drawn = rt::random(rt::random_reserve(1));
}

static const rt::Type types[] = {
    rt::Type::array<double>("x", {1, rt::up_to(1000000)}),
    rt::Type::array<double>("factor", {1, 1}),
    rt::Type::array<double>("y", {1, rt::any_size}),
    rt::Type::array<double>("remembered", {1, 1}),
    rt::Type::array<double>("drawn", {1, 1}),
};
static const rt::Signature signature = {rt::run<scale>, types, 2, 3};
rt::Program scale_program = {"scale", &signature, 1, [] { previous.release(); }};
static const m2c_program& library = *rt::functions<scale_program>();

struct Call {
    m2c_array outputs[3] = {};
    m2c_call call = {};
    int status;

    Call(const void* x, int n, int from, double factor, int to, void* stream = nullptr) {
        const m2c_array inputs[] = {{const_cast<void*>(x), nullptr, {}, {1, n, 1, 1, 1, 1, 1, 1}, from, 0, nullptr},
                                    {nullptr, nullptr, {factor}, {1, 1, 1, 1, 1, 1, 1, 1}, M2C_VALUE, 0, nullptr}};
        outputs[0].place = to;
        call.inputs = inputs, call.outputs = outputs, call.stream = stream, call.asynchronous = stream != nullptr;
        status = library.call(&call);
    }
    ~Call() { library.release(outputs[0].owner); }

    std::vector<double> fetched() {
        std::vector<double> y(status == M2C_OK ? outputs[0].size[1] : 0);
        CHECK(status == M2C_OK && library.fetch(outputs, y.data(), M2C_HOST, &call.error) == M2C_OK);
        return y;
    }
};

OUTER_TEST(arrays_come_and_go_on_either_side) {
    for (const int n : {0, 3, 700001}) {
        const std::vector<double> x(n, 1.5);
        Call host(x.data(), n, M2C_HOST, 2, M2C_HOST), device(x.data(), n, M2C_HOST, 2, M2C_DEVICE);
        CHECK(host.outputs[0].place == M2C_HOST && host.fetched() == std::vector<double>(n, 3));
        CHECK(Call(host.outputs[0].data, n, M2C_HOST, 3, M2C_EITHER).fetched() == std::vector<double>(n, 9));
        CHECK(Call(device.outputs[0].data, n, M2C_DEVICE, 4, M2C_EITHER).fetched() == std::vector<double>(n, 12));
        if (n > 0) {
            const double* const unaligned = static_cast<double*>(device.outputs[0].data) + 1;
            CHECK(Call(unaligned, n - 1, M2C_DEVICE, 5, M2C_HOST).fetched() == std::vector<double>(n - 1, 15));
        }
        CHECK(device.fetched() == std::vector<double>(n, 3) && x == std::vector<double>(n, 1.5));
    }
}

OUTER_TEST(state_outlives_the_callers_memory_until_it_is_reset) {
    library.reset();
    double x = 7;
    const Call first(&x, 1, M2C_HOST, 1, M2C_HOST);
    x = 8;
    const Call second(&x, 1, M2C_HOST, 1, M2C_HOST);
    CHECK(second.outputs[1].value[0] == 7 && second.outputs[2].value[0] == rt::random(1));
    library.terminate();
    const Call third(&x, 1, M2C_HOST, 1, M2C_HOST);
    CHECK(third.outputs[1].value[0] == -1 && third.outputs[2].value[0] == rt::random(0));
}

OUTER_TEST(failures_become_a_status_with_the_matlab_place) {
    const double x = 1;
    const Call raised(&x, 1, M2C_HOST, -2, M2C_HOST);
    const m2c_error& error = raised.call.error;
    CHECK(raised.status == M2C_ERROR && !raised.outputs[0].owner && error.message == std::string("The factor is -2."));
    CHECK(error.identifier == std::string("scale:negative") && error.line == 2 && error.column == 7);
    const Call oversized(&x, 1000001, M2C_HOST, 1, M2C_HOST);
    CHECK(oversized.status == M2C_BAD_ARGUMENT &&
          oversized.call.error.message == std::string("Input 'x' must be 1x:1000000, not 1x1000001."));
}

OUTER_TEST(threads_with_their_own_streams_take_turns) {
    std::vector<std::thread> threads;
    int wrong[4] = {};
    for (int t = 0; t < 4; ++t) {
        threads.emplace_back([t, &wrong] {
            cudaStream_t stream = nullptr;
#ifndef RT_CPU
            cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
#endif
            const std::vector<double> x(5000, t);
            for (int i = 0; i < 50; ++i) {
                wrong[t] +=
                    Call(x.data(), 5000, M2C_HOST, i, M2C_DEVICE, stream).fetched() != std::vector<double>(5000, t * i);
            }
        });
    }
    for (std::thread& thread : threads) thread.join();
    CHECK(wrong[0] + wrong[1] + wrong[2] + wrong[3] == 0);
    library.reset();
}
