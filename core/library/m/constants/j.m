function y = j()
% The imaginary unit.
y = 1i;
end
