function y = imtranslate(x, shift, varargin)
% Move an image by [x, y] pixels, with linear interpolation.
options = m2c.options('imtranslate', struct('FillValues', 0), varargin{:});
y = m2c.sampled(x, (1:size(x, 1))' - shift(2), (1:size(x, 2)) - shift(1), true, options.FillValues);
end
