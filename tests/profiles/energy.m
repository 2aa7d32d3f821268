function e = energy(x)
%ENERGY Streams one array in, and nothing out.
e = sum(x .^ 2);
end
