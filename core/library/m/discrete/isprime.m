function tf = isprime(x)
% Which elements are prime.
tf = logical(arrayfun(@(n) n > 1 && m2c.leastfactor(n, 2) == n, x));
end
