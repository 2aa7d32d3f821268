function tf = islocalmin(x, varargin)
% Which elements are smaller than their neighbours; of a flat bottom, the middle one.
tf = islocalmax(-double(x), varargin{:});
end
