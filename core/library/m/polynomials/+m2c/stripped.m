function p = stripped(p)
% The coefficients P as a row without leading zeros; 0 when all are zero.
p = [0, m2c.row(p)];
p = p(min([numel(p); m2c.find(p)]):end);
end
