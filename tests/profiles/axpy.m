function z = axpy(a, x, y)
%AXPY Streams two arrays in and one out.
z = a * x + y;
end
