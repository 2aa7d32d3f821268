// A small test harness. Each test runs as a call of a generated function would, on the GPU or on the stand-in.
#pragma once

#include <stdio.h>

#include <string>
#include <vector>

#include "rt/runtime.h"

struct Test {
    const char* name;
    void (*body)();

    static std::vector<Test>& all() {
        static std::vector<Test> tests;
        return tests;
    }
};

#define TEST(name) \
    static void name(); \
    static const bool name##_registered = (Test::all().push_back({#name, name}), true); \
    static void name()

// For a test that makes calls of its own, and so must not run inside one.
#define OUTER_TEST(name) \
    static void name(); \
    static const bool name##_registered = (outer_tests().push_back({#name, name}), true); \
    static void name()

std::vector<Test>& outer_tests();
void report_failure(const char* file, int line, const std::string& what);

// What the running test has printed.
std::string& printed();

#define CHECK(...) ((__VA_ARGS__) ? void() : report_failure(__FILE__, __LINE__, #__VA_ARGS__))

template <class T>
rt::Array<T> array_of(const std::vector<T>& values) {
    rt::Array<T> array;
    array.allocate(values.size());
    for (size_t i = 0; i < values.size(); ++i) array.host_write()[i] = values[i];
    return array;
}

template <class T>
std::vector<T> values_of(const rt::Array<T>& array) {
    return {array.host(), array.host() + array.size()};
}

// The message of the error that `work` throws, or nothing.
template <class Work>
std::string error_of(Work work) {
    try {
        work();
    } catch (const rt::Error& error) {
        return error.detail.message;
    }
    return "";
}

inline int blocks_for(int count) { return (count + 255) / 256; }

__device__ inline int thread_number() { return blockIdx.x * blockDim.x + threadIdx.x; }
