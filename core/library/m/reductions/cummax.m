function y = cummax(x, varargin)
% Cumulative maxima.
y = m2c.cumulative('max', [], x, varargin{:});
end
