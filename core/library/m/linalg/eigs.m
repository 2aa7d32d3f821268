function [V, D, flag] = eigs(A, varargin)
% A few eigenvalues and vectors of a dense matrix or pair: the largest, the smallest, or those nearest a number.
if nargin > 1 && ~m2c.known(numel(varargin{1}) == 1)
    pair = varargin(1:double(~m2c.omitted(varargin{1})));
    rest = varargin(2:end);
else
    pair = {};
    rest = varargin;
end
[V, d] = eig(A, pair{:}, 'vector');
[~, order] = m2c.sort(remoteness(d, m2c.argument(rest, 2, 'largestabs')), false);
order = order(1:m2c.min(m2c.argument(rest, 1, 6), numel(d)));
flag = 0;
if nargout < 2
    V = d(order);
else
    V = V(:, order);
    D = diag(d(order));
end
end

function key = remoteness(d, target)
if ~m2c.istext(target)
    key = abs(d - target);
    return
end
switch m2c.word(target)
    case {'largestabs', 'lm'}
        key = -abs(d);
    case {'smallestabs', 'sm'}
        key = abs(d);
    case {'largestreal', 'la', 'lr'}
        key = -real(d);
    case {'smallestreal', 'sa', 'sr'}
        key = real(d);
    otherwise
        m2c.badoption('eigs', target);
end
end
