function varsize(varargin)
% Declare variables whose size changes, which any variable's may.
end
