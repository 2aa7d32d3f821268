function y = moment(x, order, varargin)
% A central moment.
y = mean((x - mean(x, varargin{:})) .^ order, varargin{:});
end
