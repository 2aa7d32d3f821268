A = rand(1024);
B = rand(1024);
C = blas_gemm(A, B);
fprintf('The mean of the product is %.4f\n', mean(C(:)));

figure(1)
imagesc(C(1:64, 1:64));
colorbar
title('A corner of A * B');
