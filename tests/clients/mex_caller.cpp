// Calls survey's gateway as MATLAB would, through the host in ../mex_host.
#include <cstring>

#include "mex.h"
#include "require.h"

template <class T>
static mxArray* array(mxClassID id, mwSize rows, mwSize columns, std::vector<T> values,
                      mxComplexity complexity = mxREAL) {
    const mwSize size[] = {rows, columns};
    mxArray* const result = mxCreateUninitNumericArray(2, size, id, complexity);
    std::memcpy(mxGetData(result), values.data(), values.size() * sizeof(T));
    return result;
}

template <class T>
static std::vector<T> values(const mxArray* array) {
    const T* const data = static_cast<const T*>(mxGetData(array));
    return {data, data + array->bytes.size() / sizeof(T)};
}

int main() {
    const char* names[] = {"label", "gain", "limit"};
    const mwSize one[] = {1, 1};
    mxArray* const options = mxCreateStructArray(2, one, 3, names);
    mxSetField(options, 0, "gain", array<double>(mxDOUBLE_CLASS, 1, 1, {2}));
    mxSetField(options, 0, "limit", array<float>(mxSINGLE_CLASS, 1, 1, {1}));
    mxSetField(options, 0, "label", array<mxChar>(mxCHAR_CLASS, 1, 2, {u'h', u'€'}));
    const mxArray* inputs[] = {array<float>(mxSINGLE_CLASS, 3, 1, {3, 4, 0.5f, 0, 0, -2}, mxCOMPLEX), options};
    mxArray* outputs[2] = {};

    for (int calls = 1; calls <= 2; ++calls) {
        mexFunction(2, outputs, 2, inputs);
        REQUIRE(mxIsComplex(outputs[0]) && mxGetDimensions(outputs[0])[0] == 2);
        REQUIRE(values<float>(outputs[0]) == std::vector<float>({6, 8, 0, -4}));
        REQUIRE(values<int>(mxGetField(outputs[1], 0, "calls"))[0] == calls);
        REQUIRE(values<mxChar>(mxGetField(outputs[1], 0, "label")) == std::vector<mxChar>({u'h', u'€', u'!'}));
        REQUIRE(values<char>(mxGetField(outputs[1], 0, "large")) == std::vector<char>({1, 0, 1}));
    }
    REQUIRE(host::printed == "h€: 2\nh€: 2\n");

    inputs[0] = array<double>(mxDOUBLE_CLASS, 1, 1, {1});
    std::string message;
    try {
        mexFunction(1, outputs, 2, inputs);
    } catch (const host::Error& error) {
        message = error.message;
    }
    REQUIRE(message == "Input 'z' must be single, not double.");
    host::at_exit();
    std::puts("the MEX gateway passed");
}
