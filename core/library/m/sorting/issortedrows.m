function tf = issortedrows(x, varargin)
% Whether the rows of a matrix are in order.
[~, order] = sortrows(x, varargin{:});
tf = all(order == (1:size(x, 1))');
end
