function [picture, list, marks] = real_in_complex(x, picture, A)
% Compiled code stores Z and E as complex. Everything that takes real numbers must take them, by value.
z = x * 1i * -1i;
e = eig(A);
picture(:, :, 2) = ifft2(fft2(double(picture(:, :, 1)))) / 3;
list = uint8([]);
for k = 1:numel(z)
    list(end + 1) = abs(z(k)) + z(k) * 2;
end
marks = false(size(z));
marks(:) = z - 3;
show(diag(1:2, z(1)), diag(magic(4), z(1)), cummax(z), cummin(z), max(z, 0));
show(accumarray([1; 2; 1; 2; 2], z(:), [], @max), histc(z, (z(3):4) + 0.5));
show(nthroot(z, 3), realsqrt(z .^ 2), besselj(1, z), besselk(0, z + 6), gammainc(z + 6, 2));
show(typecast(z(1), 'uint32'), max(1 ./ (z - 3)), isreal(z / 0), min(e));
end

function show(varargin)
for k = 1:numel(varargin)
    fprintf('%.10g ', varargin{k});
    fprintf('\n');
end
end
