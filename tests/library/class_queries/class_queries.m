function r = class_queries(A, B, v, c, N, n, T, k, u, s, z, e, o, b, two)
% Classes, shapes and limits.
r.cast = cast(A * 40, 'int8');
r.cast_2 = cast(B, 'like', u);
r.isreal = isreal(cast(A, 'like', z));  % Worked: false
r.isa = [isa(A, 'double'), isa(s, 'float'), isa(k, 'integer'), isa(b, 'numeric'), isa(u, 'int8')];
r.isfloat = [isfloat(s), isfloat(k), isinteger(u), isinteger(A), isnumeric(z), isnumeric('a'), islogical(b), islogical(A)];
r.isscalar = [isscalar(two), isscalar(o), isvector(v), isvector(c), isvector(A), isvector(two)];
r.isrow = [isrow(v), isrow(c), iscolumn(c), iscolumn(T(:, 1, :)), ismatrix(A), ismatrix(T), ismatrix(T(:, :, 1:two - 1))];
r.length = [length(A), length(c), length(T), length(e), length(o), length(two)];
r.height = [height(A), width(A)];  % Octave: size(A)
r.issparse = issparse(A);
r.full = full(A);
r.underlyingType = underlyingType(k);  % Octave: class(k)
r.isequal = [isequal(A, A), isequal(A, B), isequal(N, N), isequal(v, v'), isequal(u, double(u)), isequal(e, o)];
r.isequaln = [isequaln(N, N), isequaln(N, N + 1), isequaln(k, k, k), isequaln({n, 1}, {n, 1})];
r.log2 = log2(eps);
r.log2_2 = log2(eps([1, 1000, 0, -0.3, Inf, NaN] * two));
r.log2_3 = log2(eps(s));
r.log2_4 = log2(eps('single'));
r.log2_5 = [log2(realmax), log2(realmin), log2(flintmax)];
r.log2_6 = [log2(realmax('single')), log2(realmin('single')), log2(flintmax('single'))];
r.intmax = [intmax, intmin];
r.intmax_2 = [intmax('uint16'), intmin('uint16')];
r.intmin = intmin('like', k);  % Octave: intmin('int8')
end
