function y = randsample(population, k, replace, weights)
% K random elements of a vector, or of 1 to N; with replacement and weights on request.
if isscalar(population)
    population = (1:population)';
end
if nargin > 3
    if ~replace
        error('randsample takes weights only when it samples with replacement.');
    end
    index = m2c.lookup(cumsum(weights(:)), sum(weights) * rand(k, 1), false) + 1;
elseif nargin > 2 && replace
    index = randi(numel(population), k, 1);
else
    index = randperm(numel(population), k)';
end
y = m2c.orient(population(min(index, end)), isrow(population));
end
