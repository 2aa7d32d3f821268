function varargout = perelement(f, varargin)
% Call F, which is element-wise and has loops, on arrays that expand against each other.
% The interpreter is fastest on whole arrays. Compiled, a call for each element keeps the loops' state in registers.
varargout = cell(1, m2c.max(nargout, 1));
if coder.target('MATLAB')
    [varargout{:}] = f(varargin{:});
else
    operands = cell(size(varargin));
    for k = coder.unroll(1:numel(varargin))
        operands{k} = m2c.expand(varargin{k}, varargin{:});
    end
    if m2c.known(numel(operands{1}) == 1)
        [varargout{:}] = f(operands{:});
    else
        [varargout{:}] = arrayfun(f, operands{:});
    end
end
end
