function dim = dimension(x, args, k)
% The dimension given as the Kth of ARGS, else the first of X that is not 1.
if k > numel(args) || m2c.omitted(args{k})
    dim = m2c.firstdim(x);
else
    dim = double(args{k});
    if dim < 1 || dim ~= floor(dim)
        error('A dimension must be a positive integer, not %g.', dim);
    end
end
end
