#include "rt/types.h"

#include <stdio.h>

namespace rt {
namespace {

void write_sizes(char* text, size_t room, const Extent* size) {
    int rank = max_rank;
    while (rank > 2 && size[rank - 1].least == 1 && size[rank - 1].most == 1) --rank;
    size_t used = 0;
    for (int i = 0; i < rank && used < room; ++i) {
        const bool fixed = size[i].least == size[i].most;
        const char* const separator = i == 0 ? "" : "x";
        if (!fixed && size[i].most == any_size.most) {
            used += snprintf(text + used, room - used, "%s:Inf", separator);
        } else {
            used += snprintf(text + used, room - used, "%s%s%d", separator, fixed ? "" : ":", size[i].most);
        }
    }
}

}  // namespace

SizeText::SizeText(const Type& type) { write_sizes(text, sizeof text, type.size); }

SizeText::SizeText(const int32_t* size) {
    Extent extents[max_rank];
    for (int i = 0; i < max_rank; ++i) extents[i] = size[i];
    write_sizes(text, sizeof text, extents);
}

const char* class_name(Class element) {
    static const char* const names[] = {"double", "single", "int8",   "int16",  "int32",   "int64",
                                        "uint8",  "uint16", "uint32", "uint64", "logical", "char"};
    return names[int(element)];
}

int64_t count_of(const int32_t* size) {
    int64_t count = 1;
    for (int i = 0; i < max_rank; ++i) count = (count > max_elements ? max_elements + 1 : count) * size[i];
    return count;
}

}  // namespace rt
