#include "rt/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include <string>

#include "rt/device.h"
#include "rt/program.h"

namespace rt {
namespace {

using Text = std::u16string;

constexpr int widest_field = 1 << 20;

struct Number {
    double value;
    bool whole;  // whether `magnitude` is exact
    uint64_t magnitude;
};

// The values, as one run of elements.
class Values {
public:
    Values(const Printable* first, const Printable* end) : item_(first), end_(end) {}

    bool exhausted() const { return item_ == end_; }

    // An empty array uses up one conversion.
    bool skip_empty() { return item_->count == 0 && ++item_; }

    // A %s that meets a character array takes the rest of it.
    bool take_text(Text& text) {
        if (item_->element != Class::Char) return false;
        text.assign(static_cast<const char16_t*>(item_->data) + index_, size_t(item_->count - index_));
        ++item_, index_ = 0;
        return true;
    }

    Number take_number() {
        const Number number = with_class(item_->element, [&](auto zero) {
            const auto element = static_cast<const decltype(zero)*>(item_->data)[size_t(index_) << item_->complex];
            const double value = double(element);
            if (std::is_integral_v<decltype(zero)>) {
                return Number{value, true, value < 0 ? 0 - uint64_t(element) : uint64_t(element)};
            }
            const bool whole = value == trunc(value) && value >= -0x1p63 && value < 0x1p64;
            return Number{value, whole, whole ? uint64_t(fabs(value)) : 0};
        });
        if (++index_ == item_->count) ++item_, index_ = 0;
        return number;
    }

private:
    const Printable *item_, *end_;
    int index_ = 0;
};

struct Conversion {
    std::string flags;
    int width = 0, precision = -1;
    char letter = 0;

    bool has(char flag) const { return flags.find(flag) != std::string::npos; }
};

bool is_among(char16_t unit, const char* set) { return unit > 0 && unit < 128 && strchr(set, unit); }

int digit_value(char16_t unit) {
    return is_among(unit, "0123456789") ? unit - '0' : is_among(unit, "abcdefABCDEF") ? (unit | 32) - 'a' + 10 : 16;
}

class Formatter {
public:
    Formatter(const Printable* items, int count)
        : start_(static_cast<const char16_t*>(items->data)),
          end_(start_ + items->count),
          values_(items + 1, items + count),
          has_values_(count > 1) {}

    // The format repeats until the values run out.
    Text run() {
        while (run_once() && converted_ && !values_.exhausted()) {
        }
        return std::move(text_);
    }

private:
    char16_t peek() const { return at_ < end_ ? *at_ : 0; }

    bool run_once() {
        for (at_ = start_; at_ < end_;) {
            const char16_t unit = *at_++;
            if (unit == '\\' && at_ < end_) {
                escape();
            } else if (unit != '%') {
                text_ += unit;
            } else if (peek() == '%') {
                text_ += *at_++;
            } else if (!convert()) {
                return false;
            }
        }
        return true;
    }

    int read_digits(int base, int most) {
        int value = 0;
        for (; most > 0 && digit_value(peek()) < base; --most) {
            value = (value < widest_field ? value : widest_field) * base + digit_value(*at_++);
        }
        return value;
    }

    void escape() {
        static const char letters[] = "abfnrtv\\'\"", meanings[] = "\a\b\f\n\r\t\v\\'\"";
        if (is_among(peek(), letters)) {
            text_ += char16_t(meanings[strchr(letters, *at_++) - letters]);
        } else if (peek() == 'x') {
            ++at_;
            text_ += char16_t(read_digits(16, 4));
        } else if (digit_value(peek()) < 8) {
            text_ += char16_t(read_digits(8, 3));
        } else {
            text_ += '\\';
        }
    }

    int read_count() {
        if (peek() != '*') return read_digits(10, 10);
        ++at_;
        if (values_.exhausted() || values_.skip_empty()) return 0;
        return int(fmax(-widest_field, fmin(widest_field, values_.take_number().value)));
    }

    bool convert() {
        Conversion conversion;
        while (is_among(peek(), "-+ 0#")) conversion.flags += char(*at_++);
        conversion.width = read_count();
        if (conversion.width < 0) conversion.flags += '-', conversion.width = -conversion.width;
        if (peek() == '.') ++at_, conversion.precision = read_count();
        while (is_among(peek(), "lh")) ++at_;
        if (!is_among(peek(), "diuoxXfFeEgGcs")) return false;
        conversion.letter = char(*at_++);
        converted_ = true;
        if (has_values_ && values_.exhausted()) return false;
        Text text;
        if (!has_values_ || values_.skip_empty()) {
            pad(conversion, text);
        } else if (conversion.letter == 's' && values_.take_text(text)) {
            pad(conversion, conversion.precision < 0 ? text : text.substr(0, size_t(conversion.precision)));
        } else {
            write_number(conversion, values_.take_number());
        }
        return true;
    }

    void pad(const Conversion& conversion, const Text& text) {
        const size_t room = size_t(conversion.width) > text.size() ? conversion.width - text.size() : 0;
        if (!conversion.has('-')) text_.append(room, ' ');
        text_ += text;
        if (conversion.has('-')) text_.append(room, ' ');
    }

    template <class T>
    void write_as_c(const Conversion& conversion, const std::string& letters, T value) {
        const std::string format = "%" + conversion.flags + "*.*" + letters;
        const auto write = [&](char* to, size_t room) {
            return size_t(snprintf(to, room, format.c_str(), conversion.width, conversion.precision, value));
        };
        std::string digits(write(nullptr, 0), 0);
        write(digits.data(), digits.size() + 1);
        // The host program's locale may have a decimal comma.
        for (const char digit : digits) text_ += char16_t(digit == ',' ? '.' : digit);
    }

    // A number that its conversion cannot show is written with %e.
    void write_number(const Conversion& conversion, Number number) {
        const char letter = conversion.letter;
        const bool natural = number.whole && !(number.value < 0);
        if (!isfinite(number.value)) {
            const bool plus = conversion.has('+');
            pad(conversion, isnan(number.value) ? u"NaN" : number.value < 0 ? u"-Inf" : plus ? u"+Inf" : u"Inf");
        } else if (is_among(letter, "cs") && natural && number.magnitude <= 0xffff) {
            pad(conversion, Text(1, char16_t(number.magnitude)));
        } else if (is_among(letter, "di") && number.whole && (!natural || number.magnitude >> 63 == 0)) {
            write_as_c(conversion, "lld", static_cast<long long>(natural ? number.magnitude : 0 - number.magnitude));
        } else if (is_among(letter, "diuoxX") && natural) {
            const char unsigned_letter = is_among(letter, "di") ? 'u' : letter;
            write_as_c(conversion, {'l', 'l', unsigned_letter}, static_cast<unsigned long long>(number.magnitude));
        } else {
            write_as_c(conversion, {is_among(letter, "fFeEgG") ? letter : 'e'}, number.value);
        }
    }

    const char16_t *start_, *end_, *at_ = nullptr;
    Values values_;
    Text text_;
    bool has_values_, converted_ = false;
};

std::string to_utf8(const char16_t* units, size_t count) {
    std::string bytes;
    for (size_t i = 0; i < count; ++i) {
        uint32_t code = units[i];
        if (code >> 10 == 0x36 && i + 1 < count && units[i + 1] >> 10 == 0x37) {
            code = 0x10000 + ((code & 0x3ff) << 10) + (units[++i] & 0x3ff);
        } else if (code >> 11 == 0x1b) {
            code = 0xfffd;  // half of a pair
        }
        const int extra = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
        bytes += char(extra == 0 ? code : (0xff80 >> extra) | code >> 6 * extra);
        for (int k = extra - 1; k >= 0; --k) bytes += char(0x80 | (code >> 6 * k & 0x3f));
    }
    return bytes;
}

}  // namespace

double now() {
    timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return double(time.tv_sec) + 1e-9 * double(time.tv_nsec);
}

void print_items(int file, const Printable* items, int count) {
    raise_pending_fault();
    if (file != 1 && file != 2) {
        fail(M2C_ERROR, "MATLAB:FileIO:InvalidFid", "Invalid file identifier %d: generated code prints to 1 and 2.",
             file);
    }
    const Text text = Formatter(items, count).run();
    const std::string bytes = to_utf8(text.data(), text.size());
    if (!bytes.empty()) write_text(file, bytes.data(), bytes.size());
}

Array<char16_t> format_items(const Printable* items, int count) {
    const Text text = Formatter(items, count).run();
    Array<char16_t> result;
    result.allocate(int64_t(text.size()));
    text.copy(result.host_write(), text.size());
    return result;
}

void raise_text(const Site& site, const Array<char16_t>& message) {
    raise_pending_fault();
    throw_at(site, to_utf8(message.host(), size_t(message.size())).c_str());
}

}  // namespace rt
