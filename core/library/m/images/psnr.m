function ratio = psnr(x, reference, peak)
% The peak signal-to-noise ratio in decibels.
if nargin < 3
    [~, peak] = m2c.imagerange(class(x));
end
ratio = 10 * log10(double(peak) ^ 2 / immse(x, reference));
end
