#include "rt/caller.h"

#include <cuda_runtime.h>
#include <string.h>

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

const int* Caller::next_size(int& rank) const {
    rank = size_length(*first_leaf(state_->type));
    return state_->outputs[state_->next_output].size;
}

Caller& Caller::write(void* data, int* size, size_t stride) {
    State& state = *state_;
    if (state.status != M2C_OK) return *this;
    const Type& type = state.take_leaf();
    const m2c_array& output = state.outputs[state.next_output++];
    const size_t count = size_t(count_of(output.size)), width = type.width();
    if (!type.admits(output.size) || (!data && count > 0)) {
        state.call.error = {"An output is a null pointer, or is larger than its type allows.", "mat2cuda:size", "", 0,
                            0};
        note(M2C_BAD_ARGUMENT);
        return *this;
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
