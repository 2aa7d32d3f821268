#include "rt/foreign.h"

#include <new>

#include "rt/launch.h"
#include "rt/pool.h"
#include "rt/types.h"

namespace rt {
namespace {

struct Layout {
    int size[max_rank];
    int64_t strides[max_rank];
};

constexpr int threads = 256;

// Moves the element in words, of which it has `parts`.
template <class Word>
__global__ void gather_strided(Word* to, const Word* from, Layout layout, int count, int parts) {
    const int64_t at = int64_t(blockIdx.x) * threads + threadIdx.x;
    if (at >= count) return;
    int64_t offset = 0;
    for (int rest = int(at), d = 0; d < max_rank && rest > 0; rest /= layout.size[d++]) {
        offset += rest % layout.size[d] * layout.strides[d];
    }
    for (int part = 0; part < parts; ++part) to[at * parts + part] = from[offset * parts + part];
}

template <class T, class Word = Real<T>>
void rearrange(const m2c_array& input, Storage& data) {
    const int64_t count = count_of(input.size);
    Array<T> result, uploaded;
    result.allocate(count);
    if (count > 0) {
        const void* from = input.data;
        if (input.place != M2C_DEVICE) {
            uploaded.borrow(input.data, Host, count, sizeof(T));
            from = uploaded.device();
        }
#ifdef RT_CPU
        cpu::admit(from, sizeof(T));
#endif
        Layout layout;
        for (int d = 0; d < max_rank; ++d) layout.size[d] = input.size[d], layout.strides[d] = input.strides[d];
        launch(gather_strided<Word>, int((count - 1) / threads + 1), threads,
               reinterpret_cast<Word*>(result.device_write()), static_cast<const Word*>(from), layout, int(count),
               is_complex<T> ? 2 : 1);
    }
    data.swap(result);
}

// DLPack's DLManagedTensor, followed by what it points to.
struct ManagedTensor {
    void* data;
    int32_t device_type, device_id;
    int32_t rank;
    uint8_t type_code, bits;
    uint16_t lanes;
    int64_t *shape, *strides;
    uint64_t byte_offset;
    void* owner;
    void (*deleter)(ManagedTensor*);

    int64_t shape_values[max_rank], stride_values[max_rank];
};

constexpr int32_t dlpack_cuda = 2;

}  // namespace

void read_strided(const m2c_array& input, Storage& data, size_t width) {
    switch (width) {
        case 1: return rearrange<uint8_t>(input, data);
        case 2: return rearrange<uint16_t>(input, data);
        case 4: return rearrange<uint32_t>(input, data);
        case 8: return rearrange<uint64_t>(input, data);
        default: return rearrange<Complex<uint64_t>>(input, data);
    }
}

void* to_dlpack(const m2c_array* output, int32_t rank, int32_t type_code) {
    ManagedTensor* const tensor = new (std::nothrow) ManagedTensor();
    if (!tensor) return nullptr;
    tensor->data = output->data;
    tensor->device_type = dlpack_cuda;
    tensor->device_id = chosen_device();
    tensor->rank = rank;
    tensor->type_code = uint8_t(type_code);
    tensor->bits = uint8_t(8 * output->width);
    tensor->lanes = 1;
    tensor->shape = tensor->shape_values;
    tensor->strides = tensor->stride_values;
    int64_t stride = 1;
    for (int d = 0; d < rank; stride *= output->size[d++]) {
        tensor->shape[rank - 1 - d] = output->size[d];
        tensor->strides[rank - 1 - d] = stride;
    }
    tensor->owner = output->owner;
    tensor->deleter = [](ManagedTensor* self) {
        release(static_cast<Block*>(self->owner));
        delete self;
    };
    return tensor;
}

}  // namespace rt
