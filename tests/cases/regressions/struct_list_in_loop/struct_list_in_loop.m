function [few, many] = struct_list_in_loop(x)
% Struct arrays of a fixed size, updated at subscripts that only the run knows.
small = struct('total', {1, 2, 3}, 'count', 0);
large = repmat(struct('total', x(1)), 1, 20);
for i = 1:numel(x)
    k = mod(x(i), 3) + 1;
    small(k).total = small(k).total + x(i);
    small(k).count = small(k).count + 1;
    large(x(i)).total = i;
end
few = [small.total, small.count];
many = [large.total];
end
