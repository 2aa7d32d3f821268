b = sin((1:5000)' / 200 + (1:20) / 3);
for N1 = [5000, 25, 0]
    [a, c] = loop_hints(b, N1);
    fprintf('N1 = %4d: sum(a) = %.4f, sum(c) = %.4f\n', N1, sum(a), sum(c(:)));
end

[~, c] = loop_hints(b, 2000);
figure(1)
imagesc(c');
colorbar
title('c, transposed');
