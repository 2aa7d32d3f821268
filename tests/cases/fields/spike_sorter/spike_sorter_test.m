n = 1500; v = 0.1*sin((1:n).^2 * 0.013);
shape = -exp(-(-4:8).^2/2) + 0.3*exp(-((-4:8) - 4).^2/6);
for k = 1:16
    at = 60 + 85*k + mod(k^2, 13);
    v(at-4:at+8) = v(at-4:at+8) + (1.2 + (mod(k, 3) == 0))*shape;
end
opts.k = 4; opts.dead = 10;
[times, unit, rates] = spike_sorter(v, 1000, opts);
fprintf('%g ', times); fprintf('\n%s\n%s\n', sprintf('%d', unit), mat2str(rates));
