run_time_forms(magic(4), 1, 2);
run_time_forms(magic(4), 3, 3);
% Octave takes only a colon for a whole dimension.
if ~exist('OCTAVE_VERSION', 'builtin')
    A = magic(4);
    [B, C] = run_time_forms(A, 1, 3);
    assert(isequal(B, A(:, [1 2 4])) && isequal(C, A([2 4], :)));
end
