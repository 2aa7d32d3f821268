function [a, c] = loop_hints(b, N1) %#codegen
%LOOP_HINTS An imperfect loop nest, with a hint on how long its outer loop runs.
%   Sets A(i) and the first 20 columns of C(i,:) for each of the first N1 rows of B.
coder.gpu.kernelfun;

a = coder.nullcopy(zeros(N1, 1));
c = coder.nullcopy(zeros(N1, 20));

% N1 is known only at run time. A hint above the inner loop's 20 gives the threads to the outer loop.
coder.gpu.iterations(25);
for i = 1:N1
    a(i) = b(i, 1) + i;
    for j = 1:20
        c(i, j) = 2 * b(i, j);
    end
end
end
