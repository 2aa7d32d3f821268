function C = blas_gemm(A, B) %#codegen
%BLAS_GEMM A matrix product, which becomes a call to cuBLAS.
coder.gpu.kernelfun;
C = A * B;
end
