function y = ldivide(a, b)
% Element-wise left division, A .\ B.
y = b ./ a;
end
