function varargout = ind2sub(sz, index)
% Subscripts from linear indices.
count = m2c.max(nargout, 1);
sz = m2c.padsize(double(m2c.row(sz)), count);
varargout = cell(1, count);
rest = double(index) - 1;
for k = coder.unroll(1:count - 1)
    varargout{k} = mod(rest, sz(k)) + 1;
    rest = floor(rest / sz(k));
end
varargout{count} = rest + 1;
end
