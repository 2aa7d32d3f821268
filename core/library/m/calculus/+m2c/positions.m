function x = positions(spacing, n)
% N coordinates as a column, from a spacing or from the coordinates themselves.
if m2c.known(numel(spacing) == 1)
    x = (1:n)' * spacing;
else
    if numel(spacing) ~= n
        error('There are %g coordinates for %g values.', numel(spacing), n);
    end
    x = spacing(:);
end
end
