function x = bi2de(bits, varargin)
% An integer from each row of bits, the least significant first unless 'left-msb' is given.
x = bit2int(bits', size(bits, 2), m2c.msbfirst('bi2de', varargin{:}))';
end
