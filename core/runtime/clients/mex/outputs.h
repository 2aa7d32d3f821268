// From the arrays that generated code gives to MATLAB values.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "elements.h"

namespace rt::mex {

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

#ifdef HAVE_OCTAVE
    static bool is_wide(const std::vector<char>& bytes) {
        const char16_t* const units = reinterpret_cast<const char16_t*>(bytes.data());
        return std::any_of(units, units + bytes.size() / 2, [](char16_t unit) { return unit > 255; });
    }

    // The row as Octave holds such text.
    static mxArray* utf8(const std::vector<char>& bytes) {
        mwSize size[] = {1, mwSize(bytes.size())};
        mxArray* arguments[] = {mxCreateUninitNumericArray(2, size, mxUINT8_CLASS, mxREAL), mxCreateString("UTF-16LE")};
        std::copy(bytes.begin(), bytes.end(), static_cast<char*>(mxGetData(arguments[0])));
        mxArray* text = nullptr;
        mexCallMATLAB(1, &text, 2, arguments, "native2unicode");
        return text;
    }
#endif

    mxArray* make_numbers(const Type& type) {
        const m2c_array& leaf = *next_++;
        mwSize size[max_rank];
        const int rank = copy_size(leaf, size);
        mxArray* value;
        if (is_native(type) && !type.complex) {
            value = new_array(type, rank, size);
            fetch(leaf, mxGetData(value));
        } else {
            const std::vector<char> bytes = fetched(leaf);
#ifdef HAVE_OCTAVE
            if (type.element == Class::Char && rank == 2 && size[0] == 1 && is_wide(bytes)) return utf8(bytes);
#endif
            value = from_bytes(type, rank, size, bytes.data(), size_t(count_of(leaf.size)));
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

}  // namespace rt::mex
