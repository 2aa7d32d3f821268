function y = imdilate(x, se)
% The largest value under a structuring element.
y = m2c.morph(x, rot90(m2c.neighbourhood(se), 2), @max, -Inf, true);
end
