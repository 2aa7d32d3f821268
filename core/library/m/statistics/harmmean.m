function y = harmmean(x, varargin)
% The harmonic mean.
y = 1 ./ mean(1 ./ x, varargin{:});
end
