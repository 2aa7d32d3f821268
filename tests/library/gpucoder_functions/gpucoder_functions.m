function r = gpucoder_functions(A, B, v, u, z, two, three)
% The functions of GPU Coder that compute values.
r.reduce = gpucoder.reduce(A, @plus);  % Octave: sum(A(:))
r.reduce_2 = gpucoder.reduce(A, {@max, @(x, y) x + y});  % Octave: [max(A(:)), sum(A(:))]
[r.reduce_3, r.reduce_3_b] = gpucoder.reduce(A, {@min, @hypot}, 'dim', 2, 'preprocess', @abs);
% Octave: deal(min(abs(A), [], 2), sqrt(sumsq(A, 2)))
r.load = getfield(coder.load('weights.mat'), 'w');  % Octave: magic(5)
r.transpose = gpucoder.transpose(z);  % Octave: z.'
r.ctranspose = gpucoder.ctranspose(z);  % Octave: z'
r.stencilKernel = gpucoder.stencilKernel(@(w, h) sum(w(:) .* h(:)), A, [2 3], 'same', B(1:2, 1:3));
% Octave: filter2(B(1:2, 1:3), A)
r.stencilfun = stencilfun(@(w) sum(w(:)), A, [2 2]);  % Octave: conv2(A, ones(2))
r.stencilfun_2 = stencilfun(@(w) max(w(:)), A, [1 3], Shape = 'same', PaddingValue = 5);
% Worked: [5 7 7 7; 9 9 9 5; 8 8 6 6]
r.stencilfun_3 = stencilfun(@(w, row, col) w(1) + 10 * row + col, A, [2 2], 'Shape', 'valid', 'Stride', [1 2]);
% Worked: [15 19; 24 17]
r.matrixMatrixKernel = gpucoder.matrixMatrixKernel(@times, A, B, 'nt');  % Octave: A * B'
r.matrixMatrixKernel_2 = gpucoder.matrixMatrixKernel(@(x, y) abs(x - y), A, B');
% Octave: sum(abs(permute(A, [1 3 2]) - permute(B, [3 1 2])), 3)
[r.batchedMatrixMultiply, r.batchedMatrixMultiply_b] = gpucoder.batchedMatrixMultiply(A, B, B, A, 'alpha', two, 'transpose', 'NT');
% Octave: deal(2 * A * B', 2 * B * A')
r.batchedMatrixMultiplyAdd = gpucoder.batchedMatrixMultiplyAdd(A, B', A(:, 1:3), 'beta', three);
% Octave: A * B' + 3 * A(:, 1:3)
r.stridedMatrixMultiply = gpucoder.stridedMatrixMultiply(cat(3, A, B), cat(3, B', A'));
% Octave: cat(3, A * B', B * A')
r.stridedMatrixMultiplyAdd = gpucoder.stridedMatrixMultiplyAdd(cat(3, A, B), cat(3, B', A'), ones(3, 3, 2));
% Octave: cat(3, A * B', B * A') + 1
[r.atomicAdd, r.atomicAdd_b] = gpucoder.atomicAdd(v(1), two);  % Worked: deal(5, 3)
r.atomicSub = gpucoder.atomicSub(v(1), two);  % Worked: 1
r.atomicMax = [gpucoder.atomicMax(v(1), two), gpucoder.atomicMin(v(1), two), gpucoder.atomicExch(v(1), 7)];
% Worked: [3 2 7]
r.atomicAnd = [gpucoder.atomicAnd(u(2), 12), gpucoder.atomicOr(u(2), 12), gpucoder.atomicXor(u(2), 12)];
% Worked: uint8([4 15 11])
r.atomicCAS = [gpucoder.atomicCAS(v(1), 3, 8), gpucoder.atomicCAS(v(1), 4, 8)];  % Worked: [8 3]
r.atomicInc = [gpucoder.atomicInc(u(2), 7), gpucoder.atomicInc(u(2), 9), gpucoder.atomicDec(u(5), 9)];
% Worked: uint8([0 8 9])
r.gather = gather(gpuArray(v));  % Octave: v
r.isgpuarray = isgpuarray(v);  % Worked: false
r.classUnderlying = classUnderlying(u);  % Octave: class(u)
r.const = coder.const(@plus, 1, 2) + coder.ignoreConst(two) + coder.ignoreSize(three);  % Worked: 8
r.isColumnMajor = [coder.isColumnMajor, coder.isRowMajor];  % Worked: [true false]
r.target = coder.target('MATLAB') ~= coder.gpu.internal.isGpuEnabled;  % Worked: true
r.with_pragmas = with_pragmas(v);  % Worked: 2 * v + 3
end

function y = with_pragmas(x)
coder.gpu.kernelfun;
coder.inline('never');
coder.cinclude('<math.h>');
coder.columnMajor;
coder.noImplicitExpansionInFunction;
coder.extrinsic('plot');
coder.varsize('y');
persistent scale
if isempty(scale)
    scale = 2;
end
coder.gpu.persistentMemory(scale);
y = coder.nullcopy(x);
coder.gpu.kernel;
for k = 1:numel(x)
    coder.gpu.constantMemory(x);
    y(k) = scale * x(k);
end
coder.gpu.nokernel;
coder.gpu.iterations(8);
for k = 1:numel(x)
    for step = coder.unroll(1:2)
        y(k) = y(k) + step;
    end
end
end
