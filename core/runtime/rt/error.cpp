#include "rt/error.h"

#include <stdarg.h>
#include <stdio.h>

#include <string>

#include "rt/device.h"

namespace rt {
namespace {

// Whole numbers in full, since most are indices and sizes, and MATLAB's names for the rest.
std::string number_text(double value) {
    if (value != value) return "NaN";
    if (__builtin_isinf(value)) return value > 0 ? "Inf" : "-Inf";
    const bool whole = __builtin_fabs(value) < 1e15 && value == double(int64_t(value));
    char text[32];
    snprintf(text, sizeof text, whole ? "%.0f" : "%g", value + 0.0);
    return text;
}

}  // namespace

void throw_at(const Site& site, const char* message, m2c_status status) {
    static thread_local std::string kept;
    kept = message;
    throw Error{status, {kept.c_str(), site.id ? site.id : "", site.file ? site.file : "", site.line, site.column}};
}

void raise(const Site& site, double a, double b, double c, double d) {
    raise_pending_fault();
    const double values[] = {a, b, c, d};
    std::string message;
    int used = 0;
    for (const char* at = site.message; *at; ++at) {
        if (at[0] == '%' && at[1] == 'g' && used < 4) {
            message += number_text(values[used++]);
            ++at;
        } else {
            message += *at;
            if (at[0] == '%' && at[1] == '%') ++at;
        }
    }
    throw_at(site, message.c_str());
}

void fail(m2c_status status, const char* id, const char* format, ...) {
    char message[1024];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    throw_at({"", 0, 0, id, ""}, message, status);
}

void fail(cudaError_t error) {
    cudaGetLastError();
    // CUDA's own text for a missing driver speaks of versions, which misleads.
    if (error == cudaErrorInsufficientDriver || error == cudaErrorNoDevice || error == cudaErrorStubLibrary) {
        fail(M2C_DEVICE_ERROR, "mat2cuda:noDevice",
             "No usable GPU: this code needs an NVIDIA card, and a driver as new as the toolkit that built it "
             "(CUDA error %d). Run nvidia-smi to check both.",
             int(error));
    }
    if (error == cudaErrorNoKernelImageForDevice || error == cudaErrorUnsupportedPtxVersion) {
        fail(M2C_DEVICE_ERROR, "mat2cuda:noDevice",
             "This code was not built for this GPU and driver (CUDA error %d). Build it again on this machine, or for "
             "this card's compute capability.",
             int(error));
    }
    if (error == cudaErrorLaunchTimeout) {
        fail(M2C_DEVICE_ERROR, "mat2cuda:noDevice",
             "The driver ended a kernel that ran for too long, because this GPU also drives a display. Use another "
             "GPU, or turn the display's watchdog off.");
    }
    fail(M2C_DEVICE_ERROR, "mat2cuda:cuda", "CUDA error %d: %s.", int(error), cudaGetErrorString(error));
}

void fail_in(const char* library, const char* id, int status, bool out_of_memory) {
    if (out_of_memory) fail(M2C_DEVICE_ERROR, "MATLAB:nomem", "Out of memory on the GPU, in %s.", library);
    fail(M2C_DEVICE_ERROR, id, "%s failed with status %d.", library, status);
}

}  // namespace rt
