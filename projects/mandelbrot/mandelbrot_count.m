function count = mandelbrot_count(maxIterations, xGrid, yGrid) %#codegen
%MANDELBROT_COUNT The Mandelbrot set: a vectorised loop that becomes one kernel.
%   COUNT is the logarithm of the number of steps that each point stays within radius 2.
coder.gpu.kernelfun;

z0 = complex(xGrid, yGrid);
count = ones(size(z0));

z = z0;
for n = 0:maxIterations
    z = z .* z + z0;
    inside = abs(z) <= 2;
    count = count + inside;
end
count = log(count);
end
