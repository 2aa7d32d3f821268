function text = dec2bin(x, varargin)
% The binary digits of integers, one row each; negative ones in two's complement.
text = dec2base(m2c.twoscomplement(x), 2, varargin{:});
end
