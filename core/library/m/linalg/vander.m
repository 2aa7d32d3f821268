function V = vander(v)
% The Vandermonde matrix, whose columns are descending powers of V.
V = v(:) .^ (numel(v) - 1:-1:0);
end
