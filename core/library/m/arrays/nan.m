function x = nan(varargin)
% Not-a-number, or an array of it.
x = NaN(varargin{:});
end
