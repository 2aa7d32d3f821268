function y = acosd(x)
% The inverse cosine, in degrees.
y = rad2deg(acos(x));
end
