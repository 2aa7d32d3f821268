function index = sub2ind(sz, varargin)
% Linear indices from subscripts.
count = numel(varargin);
sz = m2c.padsize(double(m2c.row(sz)), count);
index = m2c.checked(varargin{count}, prod(sz(count:end)));
for k = coder.unroll(count - 1:-1:1)
    index = m2c.checked(varargin{k}, sz(k)) + (index - 1) * sz(k);
end
end
