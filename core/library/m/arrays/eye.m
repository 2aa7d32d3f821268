function x = eye(varargin)
% The identity matrix.
[sz, prototype] = m2c.layout('eye', 0, varargin{:});
if numel(sz) ~= 2
    error('eye makes matrices only: give one or two sizes.');
end
x = cast((1:sz(1))' == (1:sz(2)), 'like', prototype);
end
