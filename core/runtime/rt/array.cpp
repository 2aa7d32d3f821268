#include "rt/array.h"

#include <string.h>

#include <vector>

#include "rt/device.h"
#include "rt/pool.h"
#include "rt/transfer.h"

namespace rt {
namespace {

using Copy = Buffer::Copy;

// Reaching one element across the bus takes as long as moving about this much.
constexpr size_t bytes_per_remote_access = size_t(128) << 10;
constexpr size_t smallest_pinned = size_t(64) << 10;
constexpr int constant_slots = 61;

// These two are never destroyed, because persistent variables outlive any static object.
std::vector<Buffer*>& borrowers() {
    static auto* const buffers = new std::vector<Buffer*>;
    return *buffers;
}

Storage* constants() {
    static Storage* const slots = new Storage[constant_slots];
    return slots;
}

Side opposite(Side side) { return side == Host ? Device : Host; }

bool is_borrowed(const Copy& copy) { return copy.data && !copy.block; }

Buffer* new_buffer(size_t bytes) { return new Buffer{nullptr, nullptr, 1, 0, bytes, {}}; }

size_t checked_bytes(int64_t count, size_t width) {
    static const Site too_large = {"", 0, 0, "MATLAB:array:SizeLimitExceeded",
                                   "An array of %g elements was requested; generated code allows 2147483647."};
    if (count < 0 || count > max_elements) raise(too_large, double(count));
    return size_t(count) * width;
}

void refresh_shortcuts(Buffer& buffer) {
    const Copy& host = buffer.copies[Host];
    buffer.readable = host.valid ? host.data : nullptr;
    const bool alone = host.valid && host.block && buffer.references == 1 && !buffer.copies[Device].valid;
    buffer.writable = alone ? host.data : nullptr;
}

void drop(Copy& copy) {
    release(copy.block);
    copy = Copy();
}

void invalidate(Copy& copy) {
    if (!copy.block) copy.data = nullptr;
    copy.valid = false;
}

Block* acquire_on(Side side, size_t bytes, bool for_download = false) {
    if (side == Device) return acquire(Memory::Device, bytes);
    return acquire(for_download && bytes >= smallest_pinned ? Memory::Pinned : Memory::Pageable, bytes);
}

// A valid copy of the first `bytes` of `from`, in a new block of at least `capacity`.
Copy duplicate(const Copy& from, Side side, size_t bytes, size_t capacity) {
    Block* const block = acquire_on(side, capacity);
    try {
        (side == Host ? copy_on_host : copy_on_device)(block->data, from.data, bytes);
    } catch (...) {
        release(block);
        throw;
    }
    return {block->data, block, true};
}

void make_valid(Buffer& buffer, Side side) {
    Copy& copy = buffer.copies[side];
    if (copy.valid) return;
    const Copy& source = buffer.copies[opposite(side)];
    if (!copy.block || copy.block->bytes < buffer.bytes) {
        drop(copy);
        copy.block = acquire_on(side, buffer.bytes, source.valid);
        copy.data = copy.block->data;
    }
    if (source.valid) (side == Host ? download : upload)(copy.data, source.data, buffer.bytes);
    copy.valid = true;
}

void make_own(Buffer& buffer, Side side) {
    Copy& copy = buffer.copies[side];
    if (is_borrowed(copy)) copy = duplicate(copy, side, buffer.bytes, buffer.bytes);
}

bool may_reach_across(Buffer& buffer) {
    if (!buffer.copies[Device].valid || size_t(buffer.remote_accesses) >= buffer.bytes / bytes_per_remote_access) {
        return false;
    }
    ++buffer.remote_accesses;
    return true;
}

}  // namespace

void Storage::destroy(Buffer* buffer) noexcept {
    for (Buffer*& borrower : borrowers()) {
        if (borrower == buffer) borrower = nullptr;
    }
    for (Copy& copy : buffer->copies) drop(copy);
    delete buffer;
}

void Storage::allocate(int64_t count, size_t width) {
    const size_t bytes = checked_bytes(count, width);
    if (buffer_ && buffer_->references == 1) {
        for (Copy& copy : buffer_->copies) invalidate(copy);
        buffer_->bytes = bytes;
        refresh_shortcuts(*buffer_);
    } else {
        release();
        buffer_ = new_buffer(bytes);
    }
    size_ = int(count);
}

void Storage::resize(int64_t count, size_t width) {
    const size_t bytes = checked_bytes(count, width);
    if (!buffer_) buffer_ = new_buffer(0);
    if (count == size_) return;
    const size_t kept = bytes < buffer_->bytes ? bytes : buffer_->bytes;
    const Side side = is_on(Host) ? Host : Device;
    write(side);
    Copy& copy = buffer_->copies[side];
    if (copy.block->bytes < bytes) {
        const Copy larger = duplicate(copy, side, kept, bytes > 2 * kept ? bytes : 2 * kept);
        drop(copy);
        copy = larger;
    }
    char* const rest = static_cast<char*>(copy.data) + kept;
    if (side == Host) {
        memset(rest, 0, bytes - kept);
    } else if (bytes > kept) {
        note_work();
        check(cudaMemsetAsync(rest, 0, bytes - kept, stream()));
    }
    buffer_->bytes = bytes;
    size_ = int(count);
    refresh_shortcuts(*buffer_);
}

void Storage::share_constant(const void* data, int64_t count, size_t width) {
    Storage& slot = constants()[reinterpret_cast<uintptr_t>(data) % constant_slots];
    const size_t bytes = checked_bytes(count, width);
    const bool kept = slot.buffer_ && slot.size_ == count && slot.buffer_->bytes == bytes &&
                      (bytes == 0 || memcmp(slot.read(Host), data, bytes) == 0);
    if (!kept) {
        slot.allocate(count, width);
        copy_on_host(slot.write(Host), data, bytes);
        at_release([] {
            for (int i = 0; i < constant_slots; ++i) constants()[i].release();
        });
    }
    *this = slot;
}

void Storage::borrow(const void* data, Side side, int64_t count, size_t width) {
    release();
    allocate(count, width);
    if (count == 0) return;
    buffer_->copies[side] = {const_cast<void*>(data), nullptr, true};
    borrowers().push_back(buffer_);
#ifdef RT_CPU
    if (side == Device) cpu::admit(data, buffer_->bytes);
#endif
    if (reinterpret_cast<uintptr_t>(data) % (side == Device ? 16 : width) != 0) make_own(*buffer_, side);
    refresh_shortcuts(*buffer_);
}

// A buffer that is still alive at the end of a call belongs to a persistent variable.
void Storage::end_borrowing() {
    for (; !borrowers().empty(); borrowers().pop_back()) {
        if (Buffer* const buffer = borrowers().back()) {
            make_own(*buffer, Host);
            make_own(*buffer, Device);
            refresh_shortcuts(*buffer);
        }
    }
#ifdef RT_CPU
    cpu::forget_admitted();
#endif
}

Block* Storage::hand_over(Side side) {
    write(side);
    Block* const block = buffer_->copies[side].block;
    buffer_->copies[side] = Copy();
    release();
    return block;
}

const void* Storage::read(Side side) const {
    if (!buffer_) {
        // Somewhere harmless to point: a kernel reads element 0 in place of one that is out of range.
        alignas(16) static const char nothing[16] = {};
        return side == Host ? nothing : static_cast<const void*>(counters());
    }
    if (side == Device && buffer_->copies[Host].valid) buffer_->remote_accesses = 0;
    make_valid(*buffer_, side);
    refresh_shortcuts(*buffer_);
    return buffer_->copies[side].data;
}

void Storage::unshare(Side side) {
    Storage own;
    own.buffer_ = new_buffer(buffer_->bytes);
    own.size_ = size_;
    if (buffer_->copies[Host].valid || buffer_->copies[Device].valid) {
        // The others keep the copy that crosses the bus, so a loop that starts from them pays for it once.
        read(side);
        own.buffer_->copies[side] = duplicate(buffer_->copies[side], side, buffer_->bytes, buffer_->bytes);
    }
    swap(own);
}

void* Storage::write(Side side) {
    if (!buffer_) buffer_ = new_buffer(0);
    if (buffer_->references > 1) unshare(side);
    make_valid(*buffer_, side);
    make_own(*buffer_, side);
    invalidate(buffer_->copies[opposite(side)]);
    if (side == Device) buffer_->remote_accesses = 0;
    refresh_shortcuts(*buffer_);
    return buffer_->copies[side].data;
}

void Storage::read_element(int index, void* value, size_t width) const {
    if (may_reach_across(*buffer_)) {
        download(value, static_cast<const char*>(buffer_->copies[Device].data) + index * width, width);
    } else {
        memcpy(value, static_cast<const char*>(read(Host)) + index * width, width);
    }
}

void Storage::write_element(int index, const void* value, size_t width) {
    if (!may_reach_across(*buffer_)) {
        memcpy(static_cast<char*>(write(Host)) + index * width, value, width);
        return;
    }
    if (buffer_->references > 1) unshare(Device);
    make_own(*buffer_, Device);
    upload(static_cast<char*>(buffer_->copies[Device].data) + index * width, value, width);
    Copy& host = buffer_->copies[Host];
    if (host.valid && host.block) {
        memcpy(static_cast<char*>(host.data) + index * width, value, width);
    } else {
        invalidate(host);
    }
    refresh_shortcuts(*buffer_);
}

}  // namespace rt
