#include "rt/program.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include <new>

#include "rt/device.h"
#include "rt/foreign.h"
#include "rt/pool.h"
#include "rt/queue.h"
#include "rt/random.h"
#include "rt/transfer.h"

#ifdef RT_CPU
#include "numerics_table.h"
#endif

namespace rt {
namespace {

pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
Program* current_program = nullptr;
const m2c_call* current_call = nullptr;

// Runs `work` with the runtime to itself, and turns what it throws into a status.
template <class Work>
int32_t guarded(m2c_error* error, Work work) noexcept {
    Error failure = {M2C_OK, {}};
    pthread_mutex_lock(&mutex);
    try {
        const DeviceScope device;
        try {
            work();
        } catch (...) {
            abandon_work();
            Storage::end_borrowing();
            throw;
        }
    } catch (const Error& thrown) {
        failure = thrown;
    } catch (const std::bad_alloc&) {
        failure = {M2C_DEVICE_ERROR, {"Out of memory on the host.", "MATLAB:nomem", "", 0, 0}};
    } catch (...) {
        failure = {M2C_ERROR, {"Custom code threw an exception.", "mat2cuda:exception", "", 0, 0}};
    }
    pthread_mutex_unlock(&mutex);
    if (error && failure.status != M2C_OK) *error = failure.detail;
    return failure.status;
}

void check_inputs(const Signature& signature, const m2c_array* input) {
    const Type* argument = signature.types;
    for (int i = 0; i < signature.inputs; ++i, argument = argument->next()) {
        for (const Type *type = argument, *end = argument->next(); type != end; ++type) {
            if (!type->is_leaf()) continue;
            const char* const part = type == argument ? "Input" : "A member of input";
            if (!type->admits(input->size)) {
                fail(M2C_BAD_ARGUMENT, "mat2cuda:size", "%s '%s' must be %s, not %s.", part, argument->name,
                     SizeText(*type).text, SizeText(input->size).text);
            }
            if (input->place != M2C_VALUE && !input->data && count_of(input->size) > 0) {
                fail(M2C_BAD_ARGUMENT, "mat2cuda:null", "%s '%s' is a null pointer.", part, argument->name);
            }
            ++input;
        }
    }
}

void run_call(Program& program, m2c_call& call, void (*take_outputs)()) {
    if (call.signature < 0 || call.signature >= program.signature_count) {
        fail(M2C_BAD_ARGUMENT, "mat2cuda:signature", "%s has no signature number %d.", program.name, call.signature);
    }
    const Signature& signature = program.signatures[call.signature];
    const size_t outputs = signature.output_leaves();
    for (size_t i = 0; i < outputs; ++i) call.outputs[i].data = call.outputs[i].owner = nullptr;
    check_inputs(signature, call.inputs);
    use_stream(static_cast<cudaStream_t>(call.stream));
    current_program = &program;
    current_call = &call;
    try {
        signature.run(call);
        flush_queue();
        Storage::end_borrowing();
        if (call.asynchronous && take_outputs && has_pending_checks()) {
            take_outputs();
            for (size_t i = 0; i < outputs; ++i) call.outputs[i].owner = nullptr;
        }
        call.asynchronous ? raise_pending_fault() : finish_work();
    } catch (...) {
        for (size_t i = 0; i < outputs; ++i) {
            release(static_cast<Block*>(call.outputs[i].owner));
            call.outputs[i].data = call.outputs[i].owner = nullptr;
        }
        throw;
    }
}

int32_t fetch_on_default_stream(const m2c_array* output, void* destination, int32_t place, m2c_error* error) {
    return fetch(*output, destination, place, nullptr, error);
}

int32_t read_device() {
    int32_t device = -1;
    guarded(nullptr, [&] { device = chosen_device(); });
    return device;
}

const void* data_of(const m2c_array& input) { return input.place == M2C_VALUE ? input.value : input.data; }

void read_usage(m2c_usage* counts) {
    guarded(nullptr, [&] { *counts = usage(); });
}

void set_thread_test(int32_t (*test)()) {
    pthread_mutex_lock(&mutex);
    is_only_thread = test;
    pthread_mutex_unlock(&mutex);
}

void release_owner(void* owner) { release(static_cast<Block*>(owner)); }

void start_afresh(Program& program) {
    program.reset_state();
    program.random_position = 0;
}

}  // namespace

m2c_program shared_functions() {
    m2c_program table = {};
    table.abi_version = M2C_ABI_VERSION;
    table.fetch = fetch_on_default_stream;
    table.release = release_owner;
    table.usage = read_usage;
    table.device = read_device;
    table.to_dlpack = to_dlpack;
    table.set_thread_test = set_thread_test;
#ifdef RT_CPU
    table.set_numerics = cpu::set_numerics;
#else
    table.on_gpu = 1;
    table.set_numerics = [](const m2c_numerics*) {};
#endif
    return table;
}

int32_t fetch(const m2c_array& output, void* destination, int32_t place, void* stream, m2c_error* error) noexcept {
    const size_t bytes = size_t(count_of(output.size)) * size_t(output.width);
    // The caller may have moved the descriptor since the call, and a scalar with it.
    const void* const data = output.owner ? output.data : output.value;
    return guarded(error, [&] {
        if (output.place == M2C_HOST && place == M2C_HOST) return copy_on_host(destination, data, bytes);
        use_stream(static_cast<cudaStream_t>(stream));
#ifdef RT_CPU
        if (place == M2C_DEVICE) cpu::admit(destination, bytes);
#endif
        (output.place == M2C_HOST ? upload : place == M2C_HOST ? download : copy_on_device)(destination, data, bytes);
        finish_work();
    });
}

int32_t call(Program& program, m2c_call& call, void (*take_outputs)()) noexcept {
    return guarded(&call.error, [&] { run_call(program, call, take_outputs); });
}

void reset(Program& program) noexcept {
    guarded(nullptr, [&] { start_afresh(program); });
}

void terminate(Program& program) noexcept {
    guarded(nullptr, [&] {
        start_afresh(program);
        release_device();
    });
}

int32_t initialize(m2c_error* error) noexcept {
    return guarded(error, [] { check(cudaFree(nullptr)); });
}

void random_seed(double seed, double offset) {
    const uint64_t whole = seed >= 0 && seed < 0x1p32 ? uint64_t(seed) : 0;
    current_program->random_position = (whole * 0x9E3779B97F4A7C15u >> 12) + uint64_t(offset);
}

uint64_t random_reserve(int64_t count) {
    const uint64_t first = current_program->random_position;
    if (count > 0) current_program->random_position += uint64_t(count);
    return first;
}

void write_text(int file, const char* text, size_t length) {
    if (current_call->print) return current_call->print(current_call->print_context, file, text, length);
    FILE* const out = file == 1 ? stdout : stderr;
    fwrite(text, 1, length, out);
    fflush(out);
}

namespace passing {

void read_scalar(const m2c_array& input, void* value, size_t width) {
    if (input.place != M2C_DEVICE) return copy_on_host(value, data_of(input), width);
#ifdef RT_CPU
    cpu::admit(input.data, width);
#endif
    download(value, input.data, width);
}

void write_scalar(m2c_array& output, const void* value, size_t width) {
    output = {output.value, nullptr, {}, {1, 1, 1, 1, 1, 1, 1, 1}, M2C_HOST, int32_t(width), nullptr};
    memcpy(output.value, value, width);
}

void read_tensor(const m2c_array& input, Storage& data, int* size, size_t width) {
    memcpy(size, input.size, sizeof input.size);
    if (input.strides) return read_strided(input, data, width);
    data.borrow(data_of(input), input.place == M2C_DEVICE ? Device : Host, count_of(input.size), width);
}

void write_tensor(m2c_array& output, Storage& data, const int* size, size_t width) {
    if (count_of(size) > data.size()) {
        raise_pending_fault();
        fail(M2C_DEVICE_ERROR, "mat2cuda:bug", "An output of size %s holds only %d elements.", SizeText(size).text,
             data.size());
    }
    const bool on_host = output.place == M2C_EITHER ? data.is_on(Host) : output.place == M2C_HOST;
    Block* const block = data.hand_over(on_host ? Host : Device);
    output = {block->data, block, {}, {}, on_host ? M2C_HOST : M2C_DEVICE, int32_t(width), nullptr};
    memcpy(output.size, size, sizeof output.size);
}

}  // namespace passing
}  // namespace rt
