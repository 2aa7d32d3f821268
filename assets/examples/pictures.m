% Draws the start page's picture of each example from that example's own results.
% Run it in this folder: mat2cuda run pictures.m
for example = {'blas_gemm', 'fog_rectification', 'loop_hints', 'mandelbrot', 'ramp'}
    addpath(fullfile('..', '..', 'projects', example{1}));
end
blend = @(from, to) from + linspace(0, 1, 64)' * (to - from);

blas_gemm_test
write_mapped('blas_gemm.png', repelem(C(1:14, 1:27), 20, 20), blend([0.07 0.11 0.33], [0.45 0.78 1]));

fog_rectification_test
halves = [foggy(:, 1:320, :), restored(:, 321:640, :)];
imwrite(halves(41:2:400, 1:2:end, :), 'fog_rectification.png');

loop_hints_test
write_mapped('loop_hints.png', repelem(c(1:74:end, :)', 14, 19), blend([0.25 0.10 0.45], [1 0.62 0.40]));

mandelbrot_test
write_mapped('mandelbrot.png', count(241:2:760, 1:2:end), [jet(64); flipud(jet(64)); 0 0 0]);

ramp_test
bars = rescale(y(round(linspace(1, n, 27))), 0.1, 0.9)';
lit = repelem(bars, 20) > linspace(1, 0, 280)' & mod(1:540, 20) > 3;
write_mapped('ramp.png', lit .* repelem(bars + 0.4, 20), blend([0.04 0.16 0.16], [0.55 0.95 0.50]));

function write_mapped(file, values, map)
index = round(rescale(double(values), 1, size(map, 1)));
imwrite(uint8(255 * reshape(map(index, :), [size(values), 3])), file);
end
