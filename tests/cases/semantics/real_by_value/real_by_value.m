function [y, values] = real_by_value(x, A, image)
% A complex result with no imaginary part is real, and what follows can tell.
y = ifft(fft(x) .* fft(x));
[top, at] = max(y - 40);
fprintf('%d %.4f %d\n', isreal(y), top, at);
z = ifft2(fft2(image) * 2);
fprintf('%d %.4f %d\n', isreal(z), min(z(:)), int32(z(2)));
fprintf('%d\n', isreal(ifft(x)), isreal(complex(x)), isreal(complex(x) + 0), isreal(x * 1i * 1i));
values = eig(A);
fprintf('%d %s %.4f\n', isreal(values), num2str(max(values)), mod(min(values), 2));
fprintf('%.3f ', values, y);
fprintf('\n%g\n', x(round(abs(y(1)) * 0 + max(values) / max(values))));
r = sqrt(x) + x .^ 2;
fprintf('%.4f %.4f %d %d\n', real(r(2)), imag(r(2)), isreal(r), isreal(r(1)));
end
