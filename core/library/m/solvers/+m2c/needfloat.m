function needfloat(name, varargin)
% Refuse integers, in which a solver's steps would round to nothing.
for k = coder.unroll(1:numel(varargin))
    if isinteger(varargin{k}) || ischar(varargin{k})
        error('%s cannot work in %s: convert its arguments with `double`.', name, class(varargin{k}));
    end
end
end
