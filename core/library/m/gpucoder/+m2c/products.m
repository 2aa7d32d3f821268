function results = products(name, group, varargin)
% alpha*A*B, plus beta*C when GROUP is 3, for each group of arguments, page by page.
[operands, rest] = m2c.leading(varargin{:});
options = m2c.options(name, struct('alpha', 1, 'beta', 1, 'transpose', 'NN'), rest{:});
if mod(numel(operands), group) ~= 0
    error('%s takes its matrices in groups of %d.', name, group);
end
results = cell(1, numel(operands) / group);
for k = coder.unroll(1:numel(results))
    [A, B] = m2c.transposed(operands{(k - 1) * group + 1}, operands{(k - 1) * group + 2}, options.transpose);
    results{k} = options.alpha * pagemtimes(A, B);
    if group == 3
        results{k} = results{k} + options.beta * operands{k * group};
    end
end
end
