function y = db(x, kind)
% Decibels from a voltage, or from a 'power'.
if nargin > 1 && getfield(m2c.flags('db', {'voltage', 'power'}, kind), 'power')
    y = pow2db(x);
else
    y = mag2db(abs(x));
end
end
