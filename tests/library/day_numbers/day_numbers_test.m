r = day_numbers([693596 730486.75 738000.5 739252], [1900 2000 2023 2024], zeros(0, 1));
for name = fieldnames(r)'
    value = r.(name{1});
    parts = double(value(:));
    parts(abs(parts) < 1e-12) = 0;
    fprintf('%s: %s %s%s\n', name{1}, class(value), mat2str(size(value)), sprintf(' %.12g', parts));
end
