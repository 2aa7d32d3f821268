function varargout = remaining(extents, varargin)
% For each dimension, the mask of what a deletion leaves. Its subscripts must cover all dimensions but one.
partial = 0;
nothing = false;
varargout = cell(1, numel(varargin));
for k = coder.unroll(1:numel(varargin))
    left = true(1, extents(k));
    places = 1:extents(k);
    left(places(varargin{k})) = false;
    varargout{k} = left;
    partial = partial + any(left);
    nothing = nothing || all(left);
end
if partial > 1 && ~nothing
    error('MATLAB:null_assignment_multiple_indices', 'A deletion can have only one subscript that is not a colon.');
end
done = partial > 1;
for k = coder.unroll(1:numel(varargin))
    cut = ~done && (any(varargout{k}) || (partial == 0 && ~ischar(varargin{k})));
    varargout{k} = varargout{k} | ~cut;
    done = done || cut;
end
end
