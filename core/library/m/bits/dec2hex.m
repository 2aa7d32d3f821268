function text = dec2hex(x, varargin)
% The hexadecimal digits of integers, one row each; negative ones in two's complement.
text = dec2base(m2c.twoscomplement(x), 16, varargin{:});
end
