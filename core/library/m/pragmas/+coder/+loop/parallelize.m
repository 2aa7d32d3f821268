function parallelize(varargin)
% Accepted, and ignored: every loop that can be is made parallel.
end
