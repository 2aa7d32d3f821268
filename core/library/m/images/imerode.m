function y = imerode(x, se)
% The smallest value under a structuring element.
y = m2c.morph(x, m2c.neighbourhood(se), @min, Inf, false);
end
