function caller
%CALLER Compare the MEX functions with the MATLAB that they came from.
a = reshape(1:120000, 300, 400);
[y, total] = blend_mex(a, -a, 0.25, [1 5]);
assert(isequal(y, -0.5 * a) && total == -3);
refused(@() blend_mex(a, a, 1, 0), 'line 4');
refused(@() blend_mex(single(a), a, 1, 1), 'Input ''a'' must be double, not single');
refused(@() blend_mex(a, a', 1, 1), 'Input ''b'' must be 300x400, not 400x300');
refused(@() blend_mex(a, a), '2 inputs');

options = struct('gain', 2, 'limit', single(1), 'label', 'hi');
for z = {single([3+4i; 0.5; -2i]), single([2; 0]), zeros(0, 1, 'single')}
    printed = evalc('[kept, report] = survey_mex(z{1}, options);');
    assert(strcmp(printed, evalc('[expected, expectedReport] = survey(z{1}, options);')));
    assert(isa(kept, 'single') && isequal(kept, expected) && isequal(report, expectedReport));
end
refused(@() survey_mex(single(1), rmfield(options, 'limit')), 'must have the field ''limit''');

assert(isequal(deposit_mex('deposit', ones(100, 200)), 2 * ones(100, 200)));
[total, shares] = deposit_mex('balance', [1 3]);
assert(total == 20000 && isequal(shares, [5000 15000]));
refused(@() deposit_mex([1 3]), 'must name an entry point: ''deposit'', ''balance''');

[pieces, found, spectrum] = runs_mex([1 2 0 0 5 0 6 7 8]);
[expected, expectedFound] = runs([1 2 0 0 5 0 6 7 8]);
assert(isequal(pieces, expected) && isequal(found, expectedFound) && isreal(spectrum));
assert(isa(pieces{1}, 'single') && isa(pieces{2}, 'double'));

for limit = [2 0 -1]
    [y, kept] = graded_mex(1, limit);
    [expected, expectedKept] = graded(1, limit);
    assert(strcmp(class(y), class(expected)) && y == expected && isequal(size(kept), size(expectedKept)));
end
disp('the Octave caller passed');
end

function refused(call, words)
try
    call();
    message = 'no error';
catch failure
    message = failure.message;
end
assert(~isempty(strfind(message, words)), message);
end
