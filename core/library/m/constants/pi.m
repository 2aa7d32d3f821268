function y = pi()
% The ratio of a circle's circumference to its diameter.
y = 3.141592653589793;
end
