function name = floatclass(varargin)
% The class of floating-point work on all the arguments: single when any is single, else double.
name = 'double';
for k = coder.unroll(1:numel(varargin))
    if isa(varargin{k}, 'single')
        name = 'single';
    end
end
end
