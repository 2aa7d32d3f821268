function y = angle(z)
% The phase angle, in radians.
z = m2c.tofloat(z);
y = atan2(imag(z), real(z));
end
