function s = load(varargin)
% The variables of a MAT-file as a struct. Generated code holds them as constants, read when it is generated.
s = m2c.load(varargin{:});
end
