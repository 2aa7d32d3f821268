function [beta, pval, hits] = gwas_scan(G, y, covariates, fdr) %#codegen
% Single-marker association with missing genotypes (coded -1) and Benjamini-Hochberg control.
X = single(G);
X(G < 0) = NaN;
called = sum(~isnan(X));
X(isnan(X)) = 0;
freq = double(sum(X, 1)) ./ called / 2;
X = double(X) + (G < 0) .* (2*freq);
common = min(freq, 1 - freq) > 0.05;
X = X(:, common);
[Q, ~] = qr([ones(size(y)), covariates], 0);
X = X - Q*(Q'*X);
y = y - Q*(Q'*y);
dof = length(y) - size(Q, 2) - 1;
beta = nan(size(common)); pval = ones(size(common));
b = (y'*X) ./ dot(X, X);
t2 = b.^2 .* dot(X, X) ./ (sum((y - X.*b).^2) / dof);
beta(common) = b;
pval(common) = betainc(dof ./ (dof + t2), dof/2, 0.5);
[ps, order] = sort(pval);
last = find(ps <= (1:numel(ps)) * fdr / numel(ps), 1, 'last');
if isempty(last)
    hits = [];
else
    hits = sort(order(1:last));
end
end
