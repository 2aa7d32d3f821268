#include "rt/caller.h"

#include <cuda_runtime.h>
#include <string.h>

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "rt/pool.h"
#include "rt/program.h"

namespace rt {
namespace {

[[noreturn]] void throw_to_caller(const m2c_error& error) {
    const std::string place = error.line > 0 ? error.file + (":" + std::to_string(error.line) + ": ") : "";
    throw std::runtime_error(place + error.message);
}

const Type* first_leaf(const Type* type) {
    while (!type->is_leaf()) ++type;
    return type;
}

// As in MATLAB Coder, a size array leaves out the trailing dimensions that are always 1.
int size_length(const Type& type) {
    int rank = max_rank;
    while (rank > 1 && type.size[rank - 1].least == 1 && type.size[rank - 1].most == 1) --rank;
    return rank;
}

bool is_scalar(const Type& type) { return size_length(type) == 1 && type.size[0].least == 1 && type.size[0].most == 1; }

bool is_device_memory(const void* data) {
    cudaPointerAttributes attributes;
    if (data && cudaPointerGetAttributes(&attributes, data) == cudaSuccess) return attributes.type >= cudaMemoryTypeDevice;
    cudaGetLastError();
    return false;
}

// C's characters have one byte, and a struct array's fields are apart.
bool needs_packing(const Type& type, size_t stride) { return type.element == Class::Char || stride != type.width(); }

// A vector that has lost its only element may have turned or become 0-by-0. In C++ it has the size that was declared.
void declare_if_empty(const Type& type, m2c_array& output) {
    if (count_of(output.size) > 0 || type.admits(output.size)) return;
    for (int i = 0; i < max_rank; ++i) output.size[i] = type.size[i].least;
    if (count_of(output.size) > 0) output.size[0] = 0;
}

// Gives the elements another class, and tells whether they kept their values.
bool convert(const std::vector<char>& given, const Type& from, std::vector<char>& result, const Type& to) {
    const size_t count = given.size() / from.width(), parts = from.complex ? 2 : 1;
    result.assign(count * to.width(), 0);
    return with_class(from.element, [&](auto old) {
        return with_class(to.element, [&](auto now) {
            using Limits = std::numeric_limits<decltype(now)>;
            bool exact = true;
            for (size_t i = 0; i < count * parts; ++i) {
                memcpy(&old, &given[i * sizeof old], sizeof old);
                const long double value = old;
                if (Limits::is_integer && !(value >= Limits::min() && value <= Limits::max())) return false;
                now = decltype(now)(old);
                exact = exact && (value != value || value == now);
                memcpy(&result[i / parts * to.width() + i % parts * sizeof now], &now, sizeof now);
            }
            return exact || (is_scalar(to) && !Limits::is_integer);
        });
    });
}

}  // namespace

struct Caller::State {
    Program& program;
    bool on_device;
    const Type* type;  // at or before the next leaf
    m2c_call call = {};
    int32_t status = M2C_OK;
    std::vector<m2c_array> inputs = {}, outputs = {};
    size_t next_output = 0;
    std::vector<std::vector<char>> packed = {};
    bool anywhere = false;

    int32_t place_of(const Type& leaf, const void* data) {
        const bool ask = std::exchange(anywhere, false) && !on_device;
        return (ask ? is_device_memory(data) : on_device && !is_scalar(leaf)) ? M2C_DEVICE : M2C_HOST;
    }

    const Type& take_leaf() {
        type = first_leaf(type);
        return *type++;
    }

    // An output whose class depends on what ran has a leaf for each. It is declared as the last.
    struct Output {
        const Type &declared, &given;
        m2c_array array;
        size_t leaves;
    };

    Output next() const {
        const Type* const first = first_leaf(type);
        const bool varies = first != type && first[-1].form == Type::OneOf && first[-1].depth == 0;
        const size_t options = varies ? size_t(std::max(first[-1].members - 1, 0)) : 0;
        const size_t chosen = options > 0 ? size_t(outputs[next_output].value[0]) : 0;
        Output output = {first[options], first[chosen], outputs[next_output + chosen], options + 1};
        declare_if_empty(output.declared, output.array);
        return output;
    }
};

Caller::Caller(Program& program, int signature)
    : state_(new State{program, false, program.signatures[signature].types}) {
    state_->call.signature = signature;
}

Caller::Caller(Program& program, int signature, void* stream) : Caller(program, signature) {
    state_->on_device = true;
    state_->call.stream = stream;
}

Caller::~Caller() {
    for (const m2c_array& output : state_->outputs) release(static_cast<Block*>(output.owner));
    delete state_;
}

Caller& Caller::anywhere() {
    state_->anywhere = true;
    return *this;
}

Caller& Caller::read(const void* data, const int* size, int rank, size_t stride) {
    const Type& type = state_->take_leaf();
    m2c_array input = {const_cast<void*>(data), nullptr, {}, {}, state_->place_of(type, data), 0, nullptr};
    const int given = rank > 0 ? rank : size_length(type);
    for (int i = 0; i < max_rank; ++i) input.size[i] = !size ? type.size[i].most : i < given ? size[i] : 1;
    for (int i = max_rank; i < given; ++i) {
        if (size[i] != 1) refuse("An emxArray input has more than 8 dimensions.");
    }
    if (data && needs_packing(type, stride) && type.admits(input.size)) {
        const size_t count = size_t(count_of(input.size)), width = type.width();
        char* const to = state_->packed.emplace_back(count * width).data();
        for (size_t i = 0; i < count; ++i) {
            const char* const from = static_cast<const char*>(data) + i * stride;
            const char16_t unit = static_cast<unsigned char>(*from);
            memcpy(to + i * width, type.element == Class::Char ? static_cast<const void*>(&unit) : from, width);
        }
        input.data = to;
    }
    state_->inputs.push_back(input);
    return *this;
}

Caller& Caller::run() {
    State& state = *state_;
    const Signature& signature = state.program.signatures[state.call.signature];
    state.type = signature.output_types();
    state.outputs.resize(signature.output_leaves(), {nullptr, nullptr, {}, {}, M2C_EITHER, 0, nullptr});
    state.call.inputs = state.inputs.data();
    state.call.outputs = state.outputs.data();
    note(call(state.program, state.call));
    return *this;
}

int Caller::next_size(int* size) const {
    const State::Output output = state_->next();
    memcpy(size, output.array.size, sizeof output.array.size);
    return size_length(output.declared);
}

Caller& Caller::write(void* data, int* size, size_t stride) {
    State& state = *state_;
    if (state.status != M2C_OK) return *this;
    auto [type, given, output, leaves] = state.next();
    state.type = &type + 1;
    state.next_output += leaves;
    const size_t count = size_t(count_of(output.size)), width = type.width();
    if (!type.admits(output.size) || (!data && count > 0)) {
        return fail(M2C_BAD_ARGUMENT, "mat2cuda:size",
                    "An output is a null pointer, or is larger than its type allows.");
    }
    std::vector<char> converted;
    if (&given != &type) {
        std::vector<char> bytes(count * given.width());
        note(fetch(output, bytes.data(), M2C_HOST, state.call.stream, &state.call.error));
        if (state.status != M2C_OK) return *this;
        if (!convert(bytes, given, converted, type)) {
            return fail(M2C_ERROR, "mat2cuda:oneClass",
                        "An output has another class on the path that ran, and values that its C++ type cannot hold. "
                        "Give it one class in the MATLAB code.");
        }
        output.data = output.owner = converted.data();
        output.place = M2C_HOST;
        output.width = int32_t(width);
    }
    if (size) memcpy(size, output.size, size_length(type) * sizeof(int));
    std::vector<char16_t> packed(needs_packing(type, stride) ? (count * width + 1) / 2 : 0);
    note(fetch(output, packed.empty() ? data : packed.data(), state.place_of(type, data), state.call.stream,
               &state.call.error));
    for (size_t i = 0; !packed.empty() && i < count; ++i) {
        char* const to = static_cast<char*>(data) + i * stride;
        if (type.element != Class::Char) {
            memcpy(to, reinterpret_cast<const char*>(packed.data()) + i * width, width);
        } else if (packed[i] < 256) {
            *to = char(packed[i]);
        } else {
            refuse("An output has a character above 255, which a char cannot hold. Return uint16(text) instead.");
        }
    }
    return *this;
}

Caller& Caller::fail(int32_t status, const char* identifier, const char* message) {
    state_->call.error = {message, identifier, "", 0, 0};
    note(status);
    return *this;
}

void Caller::note(int32_t status) {
    state_->status = status;
    if (status != M2C_OK && !state_->on_device) throw_to_caller(state_->call.error);
}

int Caller::status(m2c_error* error) const {
    if (error && state_->status != M2C_OK) *error = state_->call.error;
    return state_->status;
}

void Caller::refuse(const char* message) { throw std::runtime_error(message); }

void initialize_or_throw() {
    m2c_error error;
    if (initialize(&error) != M2C_OK) throw_to_caller(error);
}

}  // namespace rt
