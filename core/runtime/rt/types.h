// Describes an entry point's arguments, so that one piece of code can check and convert any of them.
// It needs no CUDA headers, because a MEX gateway is compiled without them.
#pragma once

#include "rt/abi.h"
#include "rt/element.h"

namespace rt {

// The sizes that one dimension may have.
struct Extent {
    int least, most;

    constexpr Extent(int size = 1) : least(size), most(size) {}
    constexpr Extent(int least, int most) : least(least), most(most) {}
};

constexpr Extent any_size(0, int(max_elements));
constexpr Extent up_to(int most) { return {0, most}; }

// One node of a table in prefix order: a container is followed by its members, each followed by its own.
struct Type {
    enum Form {
        Numbers,
        String,
        Struct,
        StructList,  // its members are structs, in column-major order
        Records,     // a struct array whose members are its fields, each an array of the struct array's size
        Cell,
        // Outputs of run-time size. The members are an array of that size; for each leaf of an item, a matrix with a
        // column for each item and, unless the leaf's size is fixed, another with the sizes; and the type of an item.
        Cells,
        Structs,
        // The first member is the number of the one among the others that it is, or zero for []. Outside an item they
        // are the classes that an output may have, and those that it has not may be empty whatever their size.
        OneOf,
        Unchecked  // a constant, such as a function handle, that cannot be compared
    };

    Form form;
    const char* name;  // of an argument or a field; otherwise empty
    int members = 0;
    int rank = 2;
    Extent size[max_rank] = {};
    Class element = Class::Double;
    bool complex = false;
    const char* constant = nullptr;  // the bytes that the code was generated for; such an array is not passed
    int depth = 0;                   // of how many collections it describes the items

    template <class T, int Rank>
    static constexpr Type array(const char* name, const Extent (&size)[Rank], const char* constant = nullptr) {
        Type type = container(Numbers, name, 0, size);
        type.element = class_of<T>();
        type.complex = is_complex<T>;
        type.constant = constant;
        return type;
    }

    static constexpr Type string(const char* name, Extent length = any_size, const char* constant = nullptr) {
        Type type = array<char16_t>(name, {1, length}, constant);
        type.form = String;
        return type;
    }

    template <int Rank>
    static constexpr Type container(Form form, const char* name, int members, const Extent (&size)[Rank]) {
        Type type = {form, name, members, Rank};
        for (int i = 0; i < Rank; ++i) type.size[i] = size[i];
        return type;
    }

    constexpr Type inside(int collections) const {
        Type type = *this;
        type.depth = collections;
        return type;
    }

    // Whether it is one of the arrays that a call passes, or that an item at this depth is made of.
    bool is_leaf(int at = 0) const { return (form == Numbers || form == String) && !constant && depth == at; }

    // The node after this one and all that it contains.
    const Type* next() const {
        const Type* type = this + 1;
        for (int i = 0; i < members; ++i) type = type->next();
        return type;
    }

    size_t width() const {
        return with_class(element, [](auto zero) { return sizeof zero; }) * (complex ? 2 : 1);
    }

    bool admits(const int32_t* sizes) const {
        for (int i = 0; i < max_rank; ++i) {
            if (sizes[i] < size[i].least || sizes[i] > size[i].most) return false;
        }
        return true;
    }
};

struct Signature {
    void (*run)(m2c_call& call);
    const Type* types;  // the inputs, then the outputs
    int inputs, outputs;
    const char* function = "";  // the MATLAB function's name

    const Type* output_types() const {
        const Type* type = types;
        for (int i = 0; i < inputs; ++i) type = type->next();
        return type;
    }

    size_t output_leaves() const {
        size_t count = 0;
        const Type* type = output_types();
        for (int i = 0; i < outputs; ++i) {
            for (const Type* const end = type->next(); type != end; ++type) count += type->is_leaf();
        }
        return count;
    }
};

struct Program {
    const char* name;
    const Signature* signatures;
    int signature_count;
    void (*reset_state)();
    uint64_t random_position = 0;
};

// Sizes as MATLAB writes them, such as 3x4 or 1x:100, for messages.
struct SizeText {
    char text[max_rank * 12 + 1];

    explicit SizeText(const Type& type);
    explicit SizeText(const int32_t* size);
};

const char* class_name(Class element);

// Past `max_elements` the count is only known to be too large.
int64_t count_of(const int32_t* size);

}  // namespace rt
