// Puts a generated file's functions behind the generic entry point of rt/abi.h.
#pragma once

#include <utility>

#include "rt/array.h"
#include "rt/types.h"

namespace rt {

int32_t call(Program& program, m2c_call& call, void (*take_outputs)() = nullptr) noexcept;
void reset(Program& program) noexcept;
void terminate(Program& program) noexcept;

// As `m2c_program::fetch`, on a stream.
int32_t fetch(const m2c_array& output, void* destination, int32_t place, void* stream, m2c_error* error) noexcept;

// Starts the device, which otherwise happens during the first call.
int32_t initialize(m2c_error* error) noexcept;

// The table's entries that are the same for every program.
m2c_program shared_functions();

template <Program& program>
const m2c_program* functions() {
    static const m2c_program table = [] {
        m2c_program own = shared_functions();
        own.call = [](m2c_call* arguments) { return call(program, *arguments); };
        own.call_early = [](m2c_call* arguments, void (*take)()) { return call(program, *arguments, take); };
        own.reset = [] { reset(program); };
        own.terminate = [] { terminate(program); };
        return own;
    }();
    return &table;
}

// Hands text to the current call's printer.
void write_text(int file, const char* text, size_t length);

namespace passing {

void read_scalar(const m2c_array& input, void* value, size_t width);
void write_scalar(m2c_array& output, const void* value, size_t width);
void read_tensor(const m2c_array& input, Storage& data, int* size, size_t width);
void write_tensor(m2c_array& output, Storage& data, const int* size, size_t width);

// Holds one parameter of a generated function. References are outputs.
template <class T>
struct Slot {
    T value;
    T pass(const m2c_call& call, int index) { return read_scalar(call.inputs[index], &value, sizeof(T)), value; }
    void finish(m2c_call&, int) {}
};

template <class T>
struct Slot<Tensor<T>> {
    Tensor<T> pass(const m2c_call& call, int index) {
        Tensor<T> tensor;
        read_tensor(call.inputs[index], tensor.data, tensor.size, sizeof(T));
        return tensor;
    }
    void finish(m2c_call&, int) {}
};

template <class T>
struct Slot<T&> {
    T value = T();
    T& pass(const m2c_call&, int) { return value; }
    void finish(m2c_call& call, int index) { write_scalar(call.outputs[index], &value, sizeof(T)); }
};

template <class T>
struct Slot<Tensor<T>&> {
    Tensor<T> tensor;
    Tensor<T>& pass(const m2c_call&, int) { return tensor; }
    void finish(m2c_call& call, int index) { write_tensor(call.outputs[index], tensor.data, tensor.size, sizeof(T)); }
};

template <int Index, class Parameter>
struct Numbered : Slot<Parameter> {};

template <class... Slots>
struct Frame : Slots... {};

template <class... Parameters, int... Indices>
void invoke(void (*function)(Parameters...), [[maybe_unused]] m2c_call& call, std::integer_sequence<int, Indices...>) {
    [[maybe_unused]] constexpr int inputs = (0 + ... + int(!std::is_reference_v<Parameters>));
    [[maybe_unused]] Frame<Numbered<Indices, Parameters>...> frame;
    function(static_cast<Numbered<Indices, Parameters>&>(frame).pass(call, Indices)...);
    (static_cast<Numbered<Indices, Parameters>&>(frame).finish(call, Indices - inputs), ...);
}

template <class... Parameters>
void invoke(void (*function)(Parameters...), m2c_call& call) {
    invoke(function, call, std::make_integer_sequence<int, sizeof...(Parameters)>());
}

}  // namespace passing

// A `Signature::run` for a function that takes scalars and tensors: inputs by value, then outputs by reference.
template <auto function>
void run(m2c_call& call) {
    passing::invoke(function, call);
}

}  // namespace rt
