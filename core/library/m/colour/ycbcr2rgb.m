function rgb = ycbcr2rgb(y)
% RGB from YCbCr (ITU-R BT.601).
[matrix, offset] = m2c.bt601();
rgb = m2c.mixed(y, inv(matrix), -(matrix \ offset));
if isfloat(rgb)
    rgb = clip(rgb, 0, 1);
end
end
