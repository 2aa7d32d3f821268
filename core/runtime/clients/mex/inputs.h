// From MATLAB values to the arrays that generated code takes.
#pragma once

#include <vector>

#include "elements.h"

namespace rt::mex {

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

}  // namespace rt::mex
