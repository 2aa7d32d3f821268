function args = cropped(args)
%CROPPED The same arguments with every long dimension cut to an odd length, about three quarters of its own.
for k = 1:numel(args)
    extents = size(args{k}, 1:3);
    long = extents >= 256;
    extents(long) = 2 * floor(0.385 * extents(long)) + 1;
    args{k} = args{k}(1:extents(1), 1:extents(2), 1:extents(3));
end
end
