// Arrays with MATLAB's value semantics, which move between host and device only when they have to.
#pragma once

#include "rt/base.h"

namespace rt {

struct Block;

enum Side { Host, Device };

// The memory that copies of an array share until one of them is written.
struct Buffer {
    struct Copy {
        void* data;
        Block* block;  // null while `data` is the caller's
        bool valid;
    };

    // The host copy when it may be read, or written, with nothing else to do; otherwise null.
    const void* readable;
    void* writable;
    int references;
    int remote_accesses;  // single elements reached across the bus since a kernel last used the array
    size_t bytes;
    Copy copies[2];
};

// What an array does whatever its element type.
class Storage {
public:
    Storage() = default;
    Storage(const Storage& other) : buffer_(other.buffer_), size_(other.size_) {
        if (buffer_) {
            ++buffer_->references;
            buffer_->writable = nullptr;
        }
    }
    Storage(Storage&& other) noexcept { swap(other); }
    Storage& operator=(Storage other) noexcept {
        swap(other);
        return *this;
    }
    ~Storage() { release(); }

    int size() const { return size_; }

    void release() noexcept {
        if (buffer_ && --buffer_->references == 0) destroy(buffer_);
        buffer_ = nullptr;
        size_ = 0;
    }

    void swap(Storage& other) noexcept {
        Buffer* const buffer = buffer_;
        const int size = size_;
        buffer_ = other.buffer_;
        size_ = other.size_;
        other.buffer_ = buffer;
        other.size_ = size;
    }

    // Whether using the array on `side` copies nothing.
    bool is_on(Side side) const { return !buffer_ || buffer_->copies[side].valid || !buffer_->copies[1 - side].valid; }

    // For entry points. The caller's memory is never written, and not used after `end_borrowing`.
    void borrow(const void* data, Side side, int64_t count, size_t width);
    static void end_borrowing();

    // For entry points: gives up the contents, as a block on `side` that nothing else refers to.
    Block* hand_over(Side side);

protected:
    void allocate(int64_t count, size_t width);
    void resize(int64_t count, size_t width);
    void share_constant(const void* data, int64_t count, size_t width);
    const void* read(Side side) const;
    void* write(Side side);
    void read_element(int index, void* value, size_t width) const;
    void write_element(int index, const void* value, size_t width);

    Buffer* buffer_ = nullptr;
    int size_ = 0;

private:
    static void destroy(Buffer* buffer) noexcept;
    void unshare(Side side);
};

// The pointers are never null, and device pointers are aligned to at least 16 bytes.
template <class T>
class Array : public Storage {
public:
    // A copy of `data`. Its device copy is kept for the next time that the same table is asked for.
    static Array constant(const T* data, int64_t count) {
        Array array;
        array.share_constant(data, count, sizeof(T));
        return array;
    }

    // The contents are undefined, and no memory is touched until a side is asked for.
    void allocate(int64_t count) { Storage::allocate(count, sizeof(T)); }

    // Keeps the front and fills the rest with zeros. Capacity doubles.
    void resize(int64_t count) { Storage::resize(count, sizeof(T)); }

    const T* device() const { return static_cast<const T*>(read(Device)); }
    T* device_write() { return static_cast<T*>(write(Device)); }

    const T* host() const {
        return static_cast<const T*>(buffer_ && buffer_->readable ? buffer_->readable : read(Host));
    }
    T* host_write() { return static_cast<T*>(buffer_ && buffer_->writable ? buffer_->writable : write(Host)); }

    T get(int index) const {
        if (__builtin_expect(buffer_->readable != nullptr, 1)) return static_cast<const T*>(buffer_->readable)[index];
        T value;
        read_element(index, &value, sizeof(T));
        return value;
    }

    void set(int index, T value) {
        if (__builtin_expect(buffer_->writable != nullptr, 1)) {
            static_cast<T*>(buffer_->writable)[index] = value;
        } else {
            const T spilled = value;
            write_element(index, &spilled, sizeof(T));
        }
    }
};

template <class T>
struct Tensor {
    Array<T> data;
    int size[max_rank] = {1, 1, 1, 1, 1, 1, 1, 1};
};

}  // namespace rt
