function value = argument(args, k, default)
% The Kth of the arguments in the cell ARGS, or DEFAULT when it is absent or [].
if k > numel(args) || m2c.omitted(args{k})
    value = default;
else
    value = args{k};
end
end
