function v = row(v)
% The elements of V as a row.
v = reshape(v, 1, numel(v));
end
