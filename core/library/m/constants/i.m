function y = i()
% The imaginary unit.
y = 1i;
end
