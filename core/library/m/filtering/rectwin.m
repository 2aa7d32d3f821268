function w = rectwin(n)
% The rectangular window.
w = ones(n, 1);
end
