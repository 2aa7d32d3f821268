// A MEX gateway for any generated program, in MATLAB and in GNU Octave.
#pragma once

#include <mex.h>
#include <stdio.h>
#include <string.h>

#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "rt/types.h"

namespace rt::mex {

struct Failure {
    std::string id, message;
};

inline mxClassID class_id(Class element) {
    static const mxClassID ids[] = {mxDOUBLE_CLASS, mxSINGLE_CLASS, mxINT8_CLASS,    mxINT16_CLASS,
                                    mxINT32_CLASS,  mxINT64_CLASS,  mxUINT8_CLASS,   mxUINT16_CLASS,
                                    mxUINT32_CLASS, mxUINT64_CLASS, mxLOGICAL_CLASS, mxCHAR_CLASS};
    return ids[int(element)];
}

// Octave's characters are single bytes.
constexpr bool narrow_characters = sizeof(mxChar) == 1;

// Whether MEX stores the type's elements as generated code does.
inline bool is_native(const Type& type) {
#if !MX_HAS_INTERLEAVED_COMPLEX
    if (type.complex) return false;
#endif
    return type.element != Class::Char || !narrow_characters;
}

// Copies one element into generated code's layout. A real one leaves a complex one's second half alone.
inline void read_element(const Type& type, const mxArray* value, size_t index, char* to) {
    const char* const data = static_cast<const char*>(mxGetData(value));
    const size_t part = type.width() >> type.complex;
    if (type.element == Class::Char && narrow_characters) {
        const char16_t unit = static_cast<unsigned char>(data[index]);
        memcpy(to, &unit, sizeof unit);
    } else if (!mxIsComplex(value)) {
        memcpy(to, data + index * part, part);
    } else {
#if MX_HAS_INTERLEAVED_COMPLEX
        memcpy(to, data + index * 2 * part, 2 * part);
#else
        memcpy(to, data + index * part, part);
        memcpy(to + part, static_cast<const char*>(mxGetImagData(value)) + index * part, part);
#endif
    }
}

inline void write_element(const Type& type, mxArray* value, size_t index, const char* from) {
    char* const data = static_cast<char*>(mxGetData(value));
    const size_t width = type.width();
    if (is_native(type)) {
        memcpy(data + index * width, from, width);
    } else if (type.element == Class::Char) {
        char16_t unit;
        memcpy(&unit, from, sizeof unit);
        data[index] = unit < 256 ? char(unit) : '?';
    } else {
#if !MX_HAS_INTERLEAVED_COMPLEX
        memcpy(data + index * width / 2, from, width / 2);
        memcpy(static_cast<char*>(mxGetImagData(value)) + index * width / 2, from + width / 2, width / 2);
#endif
    }
}

// The value, through the MATLAB function `conversion` if it is of the class `from`.
inline const mxArray* converted(const mxArray* value, const char* from, const char* conversion) {
    mxArray *argument = const_cast<mxArray*>(value), *result = argument;
    if (mxIsClass(value, from)) mexCallMATLAB(1, &result, 1, &argument, conversion);
    return result;
}

// The leaves of a call's inputs, if they fit one signature; otherwise the constructor throws a Failure.
class Inputs {
public:
    // `passed` counts the checks that pass, which tells how near a signature came.
    Inputs(const Signature& signature, const mxArray* const* values, int& passed) : passed_(passed) {
        const Type* type = signature.types;
        for (int i = 0; i < signature.inputs; ++i, type = type->next()) read(*type, values[i], type->name);
    }

    std::vector<m2c_array> leaves;
    bool widened = false;  // a real value was taken for a complex one

private:
    [[noreturn]] static void refuse(const std::string& path, const std::string& wanted, const std::string& found) {
        throw Failure{"mat2cuda:input", "Input '" + path + "' must be " + wanted + ", not " + found + "."};
    }

    m2c_array sized(const Type& type, const mxArray* value, const std::string& path) {
        m2c_array leaf = {nullptr, nullptr, {}, {1, 1, 1, 1, 1, 1, 1, 1}, M2C_HOST, 0, nullptr};
        for (size_t i = 0; i < size_t(mxGetNumberOfDimensions(value)); ++i) {
            const size_t extent = size_t(mxGetDimensions(value)[i]);
            if (i >= size_t(max_rank) || extent > size_t(max_elements)) refuse(path, SizeText(type).text, "that large");
            leaf.size[i] = int32_t(extent);
        }
        // '' is 0x0, but stands for an empty row.
        if (mxIsChar(value) && leaf.size[0] == 0 && leaf.size[1] == 0 && !type.admits(leaf.size)) leaf.size[0] = 1;
        if (!type.admits(leaf.size)) refuse(path, SizeText(type).text, SizeText(leaf.size).text);
        ++passed_;
        return leaf;
    }

    void check_class(const Type& type, const mxArray* value, const std::string& path) {
        if (mxGetClassID(value) != class_id(type.element)) {
            refuse(path, type.form == Type::String ? "string" : class_name(type.element), mxGetClassName(value));
        }
        if (mxIsSparse(value)) refuse(path, "full", "sparse");
        if (mxIsComplex(value) && !type.complex) refuse(path, "real", "complex");
        widened |= type.complex && !mxIsComplex(value);
        ++passed_;
    }

    // MEX gives null for a field or a cell that was never set.
    static const mxArray* or_empty(const mxArray* value) { return value ? value : mxCreateDoubleMatrix(0, 0, mxREAL); }

    static const mxArray* field(const mxArray* value, size_t index, const Type& member, const std::string& path) {
        if (mxGetFieldNumber(value, member.name) < 0) {
            throw Failure{"mat2cuda:input", "Input '" + path + "' must have the field '" + member.name + "'."};
        }
        return or_empty(mxGetField(value, index, member.name));
    }

    static void check_field_count(const Type& type, const mxArray* value, const std::string& path) {
        const int found = mxGetNumberOfFields(value);
        if (found != type.members)
            refuse(path, "a struct of " + std::to_string(type.members) + " fields", std::to_string(found));
    }

    char* storage(size_t bytes) { return copies_.emplace_back(bytes).data(); }

    void read_numbers(const Type& type, const mxArray* value, const std::string& path) {
        if (type.form == Type::String && mxIsClass(value, "string")) {
            if (mxGetNumberOfElements(value) != 1) refuse(path, "one string", "several");
            value = converted(value, "string", "char");
        }
        value = converted(value, "gpuArray", "gather");
        check_class(type, value, path);
        m2c_array leaf = sized(type, value, path);
        const size_t count = mxGetNumberOfElements(value), width = type.width();
        if (is_native(type) && bool(mxIsComplex(value)) == type.complex) {
            leaf.data = mxGetData(value);
        } else {
            char* const to = storage(count * width);
            for (size_t i = 0; i < count; ++i) read_element(type, value, i, to + i * width);
            leaf.data = to;
        }
        if (!type.constant) {
            leaves.push_back(leaf);
        } else if (count > 0 && memcmp(leaf.data, type.constant, count * width) != 0) {
            refuse(path, "the constant that the code was generated for", "another value");
        }
    }

    void read_struct(const Type& type, const mxArray* value, size_t index, const std::string& path) {
        const Type* member = &type + 1;
        for (int i = 0; i < type.members; ++i, member = member->next()) {
            read(*member, field(value, index, *member, path), path + "." + member->name);
        }
        check_field_count(type, value, path);
    }

    void read_records(const Type& type, const mxArray* value, m2c_array leaf, const std::string& path) {
        const size_t count = mxGetNumberOfElements(value);
        for (const Type* member = &type + 1; member <= &type + type.members; ++member) {
            const std::string inner = path + "." + member->name;
            char* const to = storage(count * member->width());
            for (size_t i = 0; i < count; ++i) {
                const mxArray* const item = field(value, i, *member, path);
                check_class(*member, item, inner);
                if (mxGetNumberOfElements(item) != 1) refuse(inner, "a scalar in every struct", "an array");
                read_element(*member, item, 0, to + i * member->width());
            }
            leaf.data = to;
            leaves.push_back(leaf);
        }
        check_field_count(type, value, path);
    }

    void read(const Type& type, const mxArray* value, const std::string& path) {
        if (type.form == Type::Unchecked) return;
        if (type.form == Type::Numbers || type.form == Type::String) return read_numbers(type, value, path);
        const bool cell = type.form == Type::Cell;
        if (cell ? !mxIsCell(value) : !mxIsStruct(value)) refuse(path, cell ? "cell" : "struct", mxGetClassName(value));
        const m2c_array shape = sized(type, value, path);
        if (type.form == Type::Struct) return read_struct(type, value, 0, path);
        if (type.form == Type::Records) return read_records(type, value, shape, path);
        const Type* member = &type + 1;
        for (int i = 0; i < type.members; ++i, member = member->next()) {
            if (cell) {
                read(*member, or_empty(mxGetCell(value, i)), path + "{" + std::to_string(i + 1) + "}");
            } else {
                read_struct(*member, value, i, path + "(" + std::to_string(i + 1) + ")");
            }
        }
    }

    int& passed_;
    std::vector<std::vector<char>> copies_;
};

[[noreturn]] inline void throw_error(const m2c_error& error) {
    std::string message = error.message;
    if (error.line > 0)
        message += "\n\nError in " + std::string(error.file) + " (line " + std::to_string(error.line) + ")";
    throw Failure{error.identifier, message};
}

// The leaves of a call's outputs, which become MATLAB values one after the other.
class Outputs {
public:
    Outputs(const m2c_program& library, const Signature& signature)
        : leaves(signature.output_leaves(), {nullptr, nullptr, {}, {}, M2C_EITHER, 0, nullptr}), library_(library) {}

    Outputs(const Outputs&) = delete;
    ~Outputs() {
        for (const m2c_array& leaf : leaves) library_.release(leaf.owner);
    }

    std::vector<m2c_array> leaves;

    mxArray* make(const Type& type) {
        if (type.form == Type::Numbers || type.form == Type::String) return make_numbers(type);
        if (type.form == Type::Records && type.members > 0) return make_records(type);
        if (type.form == Type::Cells || type.form == Type::Structs) return make_collection(type);
        if (type.form == Type::OneOf) return make_option(type);
        mwSize size[max_rank];
        for (int i = 0; i < max_rank; ++i) size[i] = type.size[i].least;
        const Type* member = &type + 1;
        if (type.form == Type::Cell) {
            mxArray* const cell = mxCreateCellArray(type.rank, size);
            for (int i = 0; i < type.members; ++i, member = member->next()) mxSetCell(cell, i, make(*member));
            return cell;
        }
        if (type.form != Type::StructList || type.members == 0)
            return fill_struct(new_struct(type, type.rank, size), type, 0);
        mxArray* const list = new_struct(*member, type.rank, size);
        for (int i = 0; i < type.members; ++i, member = member->next()) fill_struct(list, *member, i);
        return list;
    }

private:
    static int copy_size(const m2c_array& leaf, mwSize* size) {
        int rank = max_rank;
        while (rank > 2 && leaf.size[rank - 1] == 1) --rank;
        for (int i = 0; i < rank; ++i) size[i] = leaf.size[i];
        return rank;
    }

    static mxArray* new_array(const Type& type, int rank, mwSize* size) {
        if (type.element == Class::Char) return mxCreateCharArray(rank, size);
        if (type.element == Class::Logical) return mxCreateLogicalArray(rank, size);
        return mxCreateUninitNumericArray(rank, size, class_id(type.element), type.complex ? mxCOMPLEX : mxREAL);
    }

    static mxArray* new_struct(const Type& type, int rank, const mwSize* size) {
        std::vector<const char*> names;
        for (const Type* member = &type + 1; int(names.size()) < type.members; member = member->next()) {
            names.push_back(member->name);
        }
        return mxCreateStructArray(rank, size, type.members, names.data());
    }

    mxArray* fill_struct(mxArray* value, const Type& type, size_t index) {
        const Type* member = &type + 1;
        for (int i = 0; i < type.members; ++i, member = member->next())
            mxSetField(value, index, member->name, make(*member));
        return value;
    }

    void fetch(const m2c_array& leaf, void* to) const {
        m2c_error error;
        if (in_item_) {
            std::copy_n(static_cast<const char*>(leaf.data), count_of(leaf.size) * leaf.width, static_cast<char*>(to));
        } else if (library_.fetch(&leaf, to, M2C_HOST, &error) != M2C_OK) throw_error(error);
    }

    std::vector<char> fetched(const m2c_array& leaf) const {
        std::vector<char> bytes(size_t(count_of(leaf.size)) * size_t(leaf.width));
        fetch(leaf, bytes.data());
        return bytes;
    }

    // As in MATLAB, an array whose imaginary parts are all zero is real.
    static mxArray* from_bytes(Type type, int rank, mwSize* size, const char* bytes, size_t count) {
        const size_t width = type.width();
        const auto is_zero = [&](const char* part) {
            return with_class(type.element, [&](auto zero) {
                auto number = zero;
                memcpy(&number, part, sizeof number);
                return number == zero;
            });
        };
        size_t zeros = 0;
        while (type.complex && zeros < count && is_zero(bytes + zeros * width + width / 2)) ++zeros;
        type.complex = type.complex && zeros < count;
        mxArray* const value = new_array(type, rank, size);
        for (size_t i = 0; i < count; ++i) write_element(type, value, i, bytes + i * width);
        return value;
    }

    mxArray* make_numbers(const Type& type) {
        const m2c_array& leaf = *next_++;
        mwSize size[max_rank];
        const int rank = copy_size(leaf, size);
        mxArray* value;
        if (is_native(type) && !type.complex) {
            value = new_array(type, rank, size);
            fetch(leaf, mxGetData(value));
        } else {
            value = from_bytes(type, rank, size, fetched(leaf).data(), size_t(count_of(leaf.size)));
        }
#ifndef HAVE_OCTAVE
        if (mxArray* text = value; type.form == Type::String) mexCallMATLAB(1, &value, 1, &text, "string");
#endif
        return value;
    }

    mxArray* make_records(const Type& type) {
        mwSize size[max_rank], one[] = {1, 1};
        mxArray* const records = new_struct(type, copy_size(*next_, size), size);
        for (const Type* member = &type + 1; member <= &type + type.members; ++member) {
            const std::vector<char> bytes = fetched(*next_++);
            for (size_t i = 0; i * member->width() < bytes.size(); ++i) {
                mxSetField(records, i, member->name, from_bytes(*member, 2, one, &bytes[i * member->width()], 1));
            }
        }
        return records;
    }

    mxArray* make_option(const Type& type) {
        double number = 0;
        if (type.members > 0) fetch(*next_++, &number);
        mxArray* chosen = nullptr;
        const Type* option = &type + 2;
        for (int i = 1; i < type.members; ++i, option = option->next()) {
            if (i == number) {
                chosen = make(*option);
            } else {
                for (const Type* part = option; part != option->next(); ++part) next_ += part->is_leaf(type.depth);
            }
        }
        return chosen ? chosen : mxCreateDoubleMatrix(0, 0, mxREAL);
    }

    mxArray* make_collection(const Type& type) {
        const m2c_array* const stored = next_;
        const Type& item = (&type)[type.members];
        std::vector<std::vector<char>> bytes;
        for (int i = 1; i < type.members; ++i) bytes.push_back(fetched(*next_++));
        mwSize size[max_rank];
        const int rank = copy_size(stored[0], size);
        mxArray* const all = type.form == Type::Cells ? mxCreateCellArray(rank, size) : new_struct(item, rank, size);
        const bool was_in_item = std::exchange(in_item_, true);
        for (int64_t at = 0; at < count_of(stored[0].size); ++at) {
            const auto column = [&](size_t k) { return bytes[k].data() + at * stored[k].size[0] * stored[k].width; };
            std::vector<m2c_array> own;
            size_t k = 1;
            for (const Type *part = &item, *end = item.next(); part != end; ++part) {
                if (!part->is_leaf(item.depth)) continue;
                m2c_array& leaf = own.emplace_back(stored[k]);
                leaf.data = column(k++);
                bool fixed = true;
                for (int i = 0; i < max_rank; ++i) {
                    leaf.size[i] = part->size[i].least;
                    fixed = fixed && part->size[i].least == part->size[i].most;
                }
                if (!fixed) std::copy_n(reinterpret_cast<double*>(column(k)), stored[k].size[0], leaf.size);
                k += !fixed;
            }
            next_ = own.data();
            type.form == Type::Cells ? mxSetCell(all, at, make(item)) : void(fill_struct(all, item, at));
        }
        in_item_ = was_in_item;
        next_ = stored + bytes.size();
        return all;
    }

    const m2c_program& library_;
    const m2c_array* next_ = leaves.data();
    bool in_item_ = false;  // the leaves are columns of a collection, which has been fetched
};

// A program of several entry points takes the name of one as its first argument, which this removes.
inline std::string take_function(const Program& program, int& given, const mxArray* const*& values) {
    const std::string first = program.signatures[0].function;
    std::string names = "'" + first + "'";
    for (int i = 1; i < program.signature_count; ++i) {
        const char* const name = program.signatures[i].function;
        if (strcmp(name, program.signatures[i - 1].function) != 0) names += std::string(", '") + name + "'";
    }
    if (first == program.signatures[program.signature_count - 1].function) return first;
    const mxArray* const text = given > 0 ? converted(*values, "string", "char") : nullptr;
    std::string name;
    for (size_t i = 0; text && mxIsChar(text) && i < mxGetNumberOfElements(text); ++i)
        name += char(static_cast<const mxChar*>(mxGetData(text))[i]);
    for (int i = 0; i < program.signature_count; ++i) {
        if (name == program.signatures[i].function) return --given, ++values, name;
    }
    throw Failure{"mat2cuda:entryPoint", "The first input must name an entry point: " + names + "."};
}

// Of the signatures that fit, the one with the fewest spare outputs, and then one that widens nothing. When none
// fits, the refusal is the nearest one's.
inline std::unique_ptr<Inputs> choose(const Program& program, int wanted, int given, const mxArray* const* values,
                                      int& chosen) {
    const std::string function = take_function(program, given, values);
    std::unique_ptr<Inputs> best;
    int best_cost = 0, nearest = 0;
    Failure refusal = {"mat2cuda:count", function + " was not generated for " + std::to_string(given) + " inputs and " +
                                             std::to_string(wanted) + " outputs."};
    for (int i = program.signature_count - 1; i >= 0; --i) {
        const Signature& signature = program.signatures[i];
        if (function != signature.function || signature.inputs != given || signature.outputs < wanted) continue;
        int passed = 0;
        try {
            auto inputs = std::make_unique<Inputs>(signature, values, passed);
            const int cost = 2 * signature.outputs + inputs->widened;
            if (!best || cost <= best_cost) best = std::move(inputs), best_cost = cost, chosen = i;
        } catch (const Failure& failure) {
            if (passed >= nearest) refusal = failure, nearest = passed;
        }
    }
    if (!best) throw refusal;
    return best;
}

inline void call(const Program& program, const m2c_program& library, int nlhs, mxArray** plhs, int nrhs,
                 const mxArray* const* prhs) {
    m2c_call call = {};
    const std::unique_ptr<Inputs> inputs = choose(program, nlhs, nrhs, prhs, call.signature);
    const Signature& signature = program.signatures[call.signature];
    Outputs outputs(library, signature);
    call.inputs = inputs->leaves.data();
    call.outputs = outputs.leaves.data();
    call.print = [](void*, int32_t, const char* text, size_t length) {
        mexPrintf("%s", std::string(text, length).c_str());
    };
    if (library.call(&call) != M2C_OK) throw_error(call.error);
    const Type* type = signature.output_types();
    for (int i = 0; i < signature.outputs && (i == 0 || i < nlhs); ++i, type = type->next())
        plhs[i] = outputs.make(*type);
}

inline void gateway(const Program& program, const m2c_program& library, int nlhs, mxArray** plhs, int nrhs,
                    const mxArray* const* prhs) {
    // Raising a MATLAB error may skip destructors, so it happens where none is due.
    static Failure failure;
    mexAtExit(library.terminate);
    try {
        return call(program, library, nlhs, plhs, nrhs, prhs);
    } catch (const Failure& thrown) {
        failure = thrown;
    } catch (const std::bad_alloc&) {
        failure = {"MATLAB:nomem", "Out of memory on the host."};
    }
    mexErrMsgIdAndTxt(failure.id.c_str(), "%s", failure.message.c_str());
}

}  // namespace rt::mex
