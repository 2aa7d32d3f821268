/* The generic C entry point of a generated library. The library exports one function,
 *     const m2c_program* NAME_program(void);
 * and the MEX gateway, the Python module and mat2cuda itself all call the code through the table that it returns.
 *
 * Arguments are flat lists of arrays: a struct or a cell is its members, in order. Data is column-major, complex
 * numbers are interleaved, logicals are one byte and characters two. Calls may come from any thread; they take turns.
 * NAME_arguments in NAME.cu lists them. An output whose class depends on what ran is several: see OneOf in types.h.
 */
#ifndef M2C_ABI_H
#define M2C_ABI_H

#include <stddef.h>
#include <stdint.h>

#define M2C_ABI_VERSION 1
#define M2C_MAX_RANK 8
#define M2C_EXPORT __attribute__((visibility("default")))

enum m2c_place {
    M2C_HOST = 0,
    M2C_DEVICE = 1,
    M2C_EITHER = 2, /* for outputs: leave it where it was computed, to be copied out by `fetch` */
    M2C_VALUE = 3   /* for inputs of one element: it is in `value` */
};

enum m2c_status {
    M2C_OK = 0,
    M2C_ERROR = 1,        /* the MATLAB code raised an error, or a run-time check failed */
    M2C_BAD_ARGUMENT = 2, /* no such signature, or an input of a size that the code was not generated for */
    M2C_DEVICE_ERROR = 3  /* CUDA or one of its libraries failed, or memory ran out */
};

/* An input is borrowed for the call and never written: set `data`, `place` and all of `size` (unused sizes are 1).
 * For an output set only `place`; the call fills in the rest, and `place` becomes M2C_HOST or M2C_DEVICE.
 * An output whose type is a scalar always arrives on the host, in `value`, with `data` pointing there. */
typedef struct m2c_array {
    void* data;  /* may be null when the array is empty */
    void* owner; /* unless null, keeps `data` alive until it is passed to `release` */
    double value[2];
    int32_t size[M2C_MAX_RANK];
    int32_t place;
    int32_t width; /* of an output: the bytes in one element */
    /* Of an input that is not column-major: the distance in elements between neighbours along each of the
     * M2C_MAX_RANK dimensions. It is rearranged on the device. On the host it must have no gaps and run forwards. */
    const int64_t* strides;
} m2c_array;

/* The strings are UTF-8, never null, and last until the same thread's next call. */
typedef struct m2c_error {
    const char* message;
    const char* identifier;
    const char* file; /* empty, with line 0, when no MATLAB line is to blame */
    int32_t line;
    int32_t column;
} m2c_error;

typedef struct m2c_call {
    int32_t signature;
    /* When nonzero, the call may return before its device outputs are complete; they are ordered on `stream`. */
    int32_t asynchronous;
    const m2c_array* inputs;
    m2c_array* outputs; /* after a failure none of them holds anything */
    void* stream;       /* a cudaStream_t; null is the default stream */
    /* Receives what the code prints, as UTF-8; `file` is 1 or 2. When null, text goes to stdout and stderr. */
    void (*print)(void* context, int32_t file, const char* text, size_t length);
    void* print_context;
    m2c_error error; /* filled in when the status is not M2C_OK */
} m2c_call;

/* Counts since the library was loaded. */
typedef struct m2c_usage {
    uint64_t launches;
    uint64_t uploads, uploaded_bytes;
    uint64_t downloads, downloaded_bytes;
    uint64_t allocations; /* requests to CUDA for device or pinned memory, which the pools make rare */
    uint64_t device_bytes, peak_device_bytes;
} m2c_usage;

struct m2c_numerics;

typedef struct m2c_program {
    int32_t abi_version;
    int32_t on_gpu; /* 0 when built on the CPU stand-in */
    int32_t (*call)(m2c_call* call);
    /* Copies an output into the caller's memory at `place`, and waits for that. It still has to be released. */
    int32_t (*fetch)(const m2c_array* output, void* destination, int32_t place, m2c_error* error);
    /* Returns an output's memory to the pool. Null is ignored. */
    void (*release)(void* owner);
    /* Clears persistent and global variables, and restarts the random stream. */
    void (*reset)(void);
    /* Resets, and frees pools, handles and threads; needed before unloading. A later call starts afresh. */
    void (*terminate)(void);
    void (*usage)(m2c_usage* usage);
    /* Gives the CPU stand-in its dense algebra (cpu/numerics.h). Ignored on the GPU. */
    void (*set_numerics)(const struct m2c_numerics* numerics);
    /* The number of the CUDA device that calls run on, or -1 when there is none. */
    int32_t (*device)(void);
    /* Turns a device output into a DLManagedTensor that releases it: row-major, so with its sizes reversed. */
    void* (*to_dlpack)(const m2c_array* output, int32_t rank, int32_t type_code);
    /* Lets repeated cuBLAS calls be replayed from graphs. Recording one makes cudaDeviceSynchronize fail in any other
     * thread, so `test` is asked first, and must give nonzero only if no other thread uses the device. */
    void (*set_thread_test)(int32_t (*test)(void));
    /* As `call`. If an asynchronous call has to wait for its run-time checks, it first calls `take_outputs`, which
     * must not call `call`, `fetch` or the like. The outputs are then the caller's, even if a check fails. */
    int32_t (*call_early)(m2c_call* call, void (*take_outputs)(void));
} m2c_program;

#endif
