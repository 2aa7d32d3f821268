function varargout = eachitem(f, unwrap, uniform, varargin)
% cellfun (which has UNWRAP) and arrayfun, on inputs of run-time size.
varargout = repmat({{}}, 1, nargout);
for j = coder.unroll(2:numel(varargin))
    assert(isequal(size(varargin{j}), size(varargin{1})), 'All the inputs must have one size.');
end
for k = 1:numel(varargin{1})
    args = cell(size(varargin));
    for j = coder.unroll(1:numel(varargin))
        if unwrap
            args{j} = varargin{j}{k};
        else
            args{j} = varargin{j}(k);
        end
    end
    if nargout == 0
        feval(f, args{:});
    else
        results = cell(1, nargout);
        [results{:}] = feval(f, args{:});
    end
    for j = coder.unroll(1:nargout)
        if ~uniform
            varargout{j}{end + 1} = results{j};
        elseif isscalar(results{j})
            varargout{j}{end + 1} = results{j}(1);
        else
            error('MATLAB:cellfun:NotAScalarOutput', 'Each result must be a scalar, or set ''UniformOutput'' to false.');
        end
    end
end
for j = coder.unroll(1:nargout)
    if uniform
        varargout{j} = [varargout{j}{:}];
    end
    varargout{j} = reshape(varargout{j}, size(varargin{1}));
end
end
