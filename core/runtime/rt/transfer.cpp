// The bus is several times faster from pinned memory. So a large pageable array moves in pieces through a ring of
// pinned slabs: threads copy one piece while the bus carries another.
#include "rt/transfer.h"

#include <string.h>

#include "rt/device.h"
#include "rt/pool.h"
#include "rt/threads.h"
#include "rt/trace.h"

namespace rt {
namespace {

constexpr size_t staging_threshold = size_t(512) << 10;
constexpr size_t slab_bytes = size_t(8) << 20;
constexpr size_t smallest_share = size_t(64) << 10;
constexpr int slab_count = 4;

struct Slab {
    Block* block;
    cudaEvent_t done;  // the bus has finished with it
};

Slab slabs[slab_count];
unsigned next_slab = 0;

size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

void release_slabs() {
    for (Slab& slab : slabs) {
        release(slab.block);
        if (slab.done) cudaEventDestroy(slab.done);
        slab = Slab();
    }
}

void prepare_slabs() {
    at_release(release_slabs);
    for (Slab& slab : slabs) {
        if (!slab.done) check(cudaEventCreateWithFlags(&slab.done, cudaEventDisableTiming));
        if (!slab.block) slab.block = acquire(Memory::Pinned, slab_bytes);
    }
}

// Several pieces even for a middling array, because only the last one's time on the bus is not hidden.
size_t piece_bytes(size_t bytes) {
    const size_t quarter = (bytes / 4 + 4095) / 4096 * 4096;
    return quarter < staging_threshold ? staging_threshold : smaller(quarter, slab_bytes);
}

bool is_pinned(const void* host) {
    cudaPointerAttributes attributes;
    check(cudaPointerGetAttributes(&attributes, host));
    return attributes.type != cudaMemoryTypeUnregistered;
}

void upload_staged(char* to, const char* from, size_t bytes) {
    prepare_slabs();
    const size_t piece = piece_bytes(bytes);
    for (size_t at = 0; at < bytes; at += piece) {
        const Slab& slab = slabs[next_slab++ % slab_count];
        const size_t length = smaller(piece, bytes - at);
        check(cudaEventSynchronize(slab.done));
        copy_on_host(slab.block->data, from + at, length);
        check(cudaMemcpyAsync(to + at, slab.block->data, length, cudaMemcpyHostToDevice, stream()));
        check(cudaEventRecord(slab.done, stream()));
    }
}

void download_staged(char* to, const char* from, size_t bytes) {
    prepare_slabs();
    const size_t piece = piece_bytes(bytes);
    size_t requested = 0;
    for (size_t at = 0; at < bytes; at += piece) {
        for (; requested < bytes && requested < at + slab_count * piece; requested += piece) {
            const Slab& slab = slabs[requested / piece % slab_count];
            const size_t length = smaller(piece, bytes - requested);
            check(cudaMemcpyAsync(slab.block->data, from + requested, length, cudaMemcpyDeviceToHost, stream()));
            check(cudaEventRecord(slab.done, stream()));
        }
        const Slab& slab = slabs[at / piece % slab_count];
        check(cudaEventSynchronize(slab.done));
        copy_on_host(to + at, slab.block->data, smaller(piece, bytes - at));
    }
}

}  // namespace

void upload(void* to, const void* from, size_t bytes) {
    if (bytes == 0) return;
    const trace::Span span(trace::Kind::Upload, bytes);
    note_work();
    ++usage().uploads;
    usage().uploaded_bytes += bytes;
    const bool pinned = is_pinned(from);
    if (!pinned && bytes >= staging_threshold) {
        return upload_staged(static_cast<char*>(to), static_cast<const char*>(from), bytes);
    }
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyHostToDevice, stream()));
    // CUDA has read pageable memory by now, but reads pinned memory only when the stream gets there.
    if (pinned) check(cudaStreamSynchronize(stream()));
}

void download(void* to, const void* from, size_t bytes) {
    if (bytes == 0) return raise_pending_fault();
    const trace::Span span(trace::Kind::Download, bytes);
    ++usage().downloads;
    usage().downloaded_bytes += bytes;
    if (bytes >= staging_threshold && !is_pinned(to)) {
        download_staged(static_cast<char*>(to), static_cast<const char*>(from), bytes);
    } else {
        check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToHost, stream()));
    }
    synchronize();
}

void copy_on_device(void* to, const void* from, size_t bytes) {
    if (bytes == 0) return;
    const trace::Span span(trace::Kind::DeviceCopy, bytes);
    note_work();
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, stream()));
}

void copy_on_host(void* to, const void* from, size_t bytes) {
    if (bytes < 4 * smallest_share) {
        if (bytes > 0) memcpy(to, from, bytes);
        return;
    }
    const size_t even = (bytes / (2 * team_size()) + 4095) / 4096 * 4096;
    const size_t part = even < smallest_share ? smallest_share : even;
    share((bytes + part - 1) / part, [=](int64_t index) {
        const size_t at = index * part;
        memcpy(static_cast<char*>(to) + at, static_cast<const char*>(from) + at, smaller(part, bytes - at));
    });
}

}  // namespace rt
