function disp(x)
% Print text, or numbers in the short format.
if isstring(x)
    fprintf('%s\n', char(x));
elseif isempty(x)
    return
elseif ischar(x)
    for row = 1:size(x, 1)
        fprintf('%s\n', x(row, :));
    end
elseif ~isreal(x) && ~m2c.widened(x)
    for row = 1:size(x, 1)
        z = x(row, :);
        fprintf('%9.4f %c %.4fi', [real(z); m2c.select(imag(z) < 0, double('-'), double('+')); abs(imag(z))]);
        fprintf('\n');
    end
elseif ~isreal(x)
    print_real(real(x(:, :)));
else
    print_real(x(:, :));
end
end

function print_real(x)
top = max([0; m2c.select(isfinite(x(:)), abs(double(x(:))), 0)]);
whole = ~any(mod(double(x(:)), 1) > 0) && (top < 1e9 || isinteger(x));
scale = 1;
if isfloat(x)
    width = m2c.select(top < 1000, 6, 12);
else
    width = numel(sprintf('%d', top)) + 3;
end
if ~whole && (top >= 1000 || top < 0.001)
    if isscalar(x)
        fprintf('%13.4e\n', x);
        return
    end
    scale = 10 ^ (floor(log10(top)) + (top < 1));
    fprintf('   %.1e *\n\n', scale);
end
for row = 1:size(x, 1)
    for col = 1:size(x, 2)
        if whole
            fprintf('%*d', width, x(row, col));
        elseif x(row, col) == 0
            fprintf('%10d', 0);
        else
            fprintf('%10.4f', double(x(row, col)) / scale);
        end
    end
    fprintf('\n');
end
end
