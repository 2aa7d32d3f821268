function tf = sameitems(a, b)
% isequal of two cell arrays or two struct arrays, one of which has a run-time size.
tf = isequal(size(a), size(b));
for k = 1:tf * numel(a)
    tf = tf && isequal(a(k), b(k));
end
end
