function [matrix, offset] = bt601()
% The affine map from RGB to YCbCr, in fractions of white.
matrix = [65.481, 128.553, 24.966; -37.797, -74.203, 112; 112, -93.786, -18.214] / 255;
offset = [16; 128; 128] / 255;
end
