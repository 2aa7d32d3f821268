function y = rgb2ycbcr(rgb)
% YCbCr (ITU-R BT.601) from RGB.
[matrix, offset] = m2c.bt601();
y = m2c.mixed(rgb, matrix, offset);
end
