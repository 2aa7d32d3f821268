function X = pagemrdivide(B, A)
% B / A for each pair of pages.
X = pagetranspose(pagemldivide(pagetranspose(A), pagetranspose(B)));
end
