function tf = seeds(varargin)
% Whether the arguments of rand or randn are the old way to seed, as in rand('seed', 1); if so, seed.
tf = nargin == 2 && m2c.istext(varargin{1}) && any(strcmp(varargin{1}, {'seed', 'state', 'twister'}));
if tf
    rng(varargin{2});
end
end
