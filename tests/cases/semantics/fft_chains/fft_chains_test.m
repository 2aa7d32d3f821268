rows = 128;
x = reshape(sin((1:rows * 37) .^ 1.1), rows, 37);
h = cos((1:rows)' / 7);
results = cell(1, 7);
[results{:}] = fft_chains(x, h, rows:-1:1);
for k = 1:7
    r = results{k}(:);
    w = mod((1:numel(r))', 11) + 1;
    fprintf('%d %s %.9e %.9e\n', k, class(r), sum(w .* abs(double(r))), sum(w .* double(real(r) + imag(r)) .^ 2));
end
