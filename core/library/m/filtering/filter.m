function [y, final] = filter(b, a, x, varargin)
% Apply a rational transfer function along a dimension, with initial and final states.
precision = m2c.floatclass(b, a, x);
dim = m2c.dimension(x, varargin, 2);
if isempty(a) || a(1) == 0
    error('The first denominator coefficient of filter must not be zero.');
end
[lines, sz] = m2c.columns(m2c.cast(x, precision), dim);
n = max(numel(a), numel(b));
scale = m2c.cast(a(1), precision);
b = m2c.cast(b(:), precision) / scale;
initial = m2c.cast(m2c.argument(varargin, 1, 0), precision);
if m2c.known(numel(a) == 1) && nargout < 2 && (nargin < 4 || m2c.omitted(varargin{1}))
    % Without feedback every output is independent.
    y = m2c.conv2(lines, b, 1, 1, size(lines, 1), size(lines, 2));
else
    if ~m2c.known(numel(initial) == 1)
        if ~m2c.known(~isempty(initial))
            initial = [initial(:); zeros((n - 1) * isempty(initial), 1, precision)];
        end
        initial = reshape(initial, n - 1, max(numel(initial) / max(n - 1, 1), 1));
    end
    a = m2c.cast(a(:), precision) / scale;
    state = zeros(n - 1, size(lines, 2), precision) + initial;
    [b, a] = deal([b; zeros(n - numel(b), 1)], [a; zeros(n - numel(a), 1)]);
    if ~coder.target('MATLAB') && m2c.known(size(lines, 2) == 1) && m2c.known(numel(lines) >= 2 ^ 17 && n > 1)
        [y, final] = in_pieces(b, a, lines, state);
    else
        [y, final] = m2c.filter(b, a, lines, state);
    end
end
y = m2c.uncolumns(y, sz, dim);
end

function [y, final] = in_pieces(b, a, x, initial)
% A stable filter forgets its state. So the pieces of a long signal are filtered side by side, each from where the one
% before it ended in the last round, until those ends stay within rounding. If they do not, it is filtered in order.
span = 1024;
count = floor(numel(x) / span);
pieces = reshape(x(1:span * count), span, count);
[~, ends] = m2c.filter(b, a, pieces, [initial, m2c.fill(m2c.zero(initial), [numel(initial), count - 1])]);
coder.unroll(false);
for attempt = 1:24
    before = ends;
    [filtered, ends] = m2c.filter(b, a, pieces, [initial, before(:, 1:count - 1)]);
    rounding = 128 * eps(class(x)) * (m2c.largest(abs(filtered), 1) + sum(abs(ends), 1));
    if all(sum(abs(ends - before), 1) <= rounding & isfinite(rounding))
        [rest, final] = m2c.filter(b, a, x(span * count + 1:end, 1), ends(:, count));
        y = [filtered(:); rest];
        return
    end
end
[y, final] = m2c.filter(b, a, x, initial);
end
