// One call through a typed C++ entry point: give each input leaf in turn, run, then take each output leaf in turn.
#pragma once

#include "rt/emx.h"
#include "rt/types.h"

namespace rt {

template <class T, class = bool>
constexpr bool is_emx = false;
template <class T>
constexpr bool is_emx<T, decltype(T::canFreeData)> = true;

class Caller {
public:
    // Arrays are in host memory, and a failure throws std::runtime_error.
    Caller(Program& program, int signature);

    // Arrays other than scalars are in device memory, and a failure is kept for `status`.
    Caller(Program& program, int signature, void* stream);

    Caller(const Caller&) = delete;
    ~Caller();

    // The next array may be in device memory, which its address then tells.
    Caller& anywhere();

    // `size` is given for an array of variable size. `stride` is the bytes from one element to the next.
    template <class T, std::enable_if_t<!is_emx<T>, int> = 0>
    Caller& input(const T* data, const int* size = nullptr, size_t stride = sizeof(T)) {
        return read(data, size, 0, stride);
    }

    template <class Emx, std::enable_if_t<is_emx<Emx>, int> = 0>
    Caller& input(const Emx* array) {
        return input(array, array ? array->data : nullptr);
    }

    // A field of every struct in the array.
    template <class Emx, class T, std::enable_if_t<is_emx<Emx>, int> = 0>
    Caller& input(const Emx* array, const T* field) {
        if (!array) refuse("An emxArray input is a null pointer.");
        return read(field, array->size, array->numDimensions, sizeof *array->data);
    }

    Caller& run();

    template <class T>
    Caller& output(T* data, int* size = nullptr, size_t stride = sizeof(T)) {
        return write(data, size, stride);
    }

    // Gives the array the size of the next output.
    template <class Emx>
    Emx* fit(Emx* array) {
        if (!array) refuse("An emxArray output is a null pointer; start it with emxInitArray or emxInit.");
        int size[max_rank];
        const int rank = next_size(size);
        emx::resize(array, rank, size);
        return array;
    }

    int status(m2c_error* error) const;

private:
    struct State;

    Caller& read(const void* data, const int* size, int rank, size_t stride);
    Caller& write(void* data, int* size, size_t stride);
    int next_size(int* size) const;  // gives its rank
    Caller& fail(int32_t status, const char* identifier, const char* message);
    void note(int32_t status);
    [[noreturn]] static void refuse(const char* message);

    State* state_;
};

// Throws std::runtime_error when there is no usable device.
void initialize_or_throw();

}  // namespace rt
