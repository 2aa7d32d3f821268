function varargout = ndgrid(varargin)
% Grid coordinates, with the Kth output running along dimension K.
count = m2c.max(nargout, 1);
vectors = cell(1, m2c.max(count, nargin));
sz = m2c.fill(1, [1, m2c.max(numel(vectors), 2)]);
if nargin > 1 && count > nargin
    error('ndgrid gives one output for each input vector.');
end
for k = coder.unroll(1:numel(vectors))
    vectors{k} = varargin{m2c.min(k, nargin)};
    sz(k) = numel(vectors{k});
end
everywhere = m2c.fill(true, sz);
varargout = cell(1, count);
for k = coder.unroll(1:count)
    varargout{k} = m2c.expand(m2c.lay(vectors{k}, everywhere, k), everywhere);
end
end
