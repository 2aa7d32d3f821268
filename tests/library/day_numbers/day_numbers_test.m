n = [693596 730486.75 738000.5 739252];
years = [1900 2000 2023 2024];
none = zeros(0, 1);
r = day_numbers(n, years, none);
for name = fieldnames(r)'
    value = r.(name{1});
    parts = double(value(:));
    parts(abs(parts) < 1e-12) = 0;
    fprintf('%s: %s %s%s\n', name{1}, class(value), mat2str(size(value)), sprintf(' %.12g', parts));
end
