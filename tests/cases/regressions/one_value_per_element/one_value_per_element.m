function same = one_value_per_element(A)
% An element read by itself has the value that a pass over its array saw.
v = erfc(A(:));
[largest, at] = max(v);
s = sum(A, 1);
[heaviest, column] = max(s);
same = [v(at) == largest, s(column) == heaviest];
end
