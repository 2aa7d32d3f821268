function [fields, cells] = one_value_many_items(x, k)
% One result fills several items. Changing one of them must leave the others alone.
choices = {x, 2 * x, 3 * x};
s = struct('id', {1, 2}, 'data', choices{k});
s(1).data(1) = 99;
fields = [s.data];
c = {1, 2};
c(1:2) = choices(k);
c{1}(1) = 99;
cells = [c{:}];
end
