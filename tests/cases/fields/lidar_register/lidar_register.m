function [R, t, errors] = lidar_register(P, Q, varargin) %#codegen
% Trimmed iterative closest point: rotate and shift the 3xN cloud P onto Q.
maxIter = 10; keep = 0.9;
for k = 1:2:length(varargin)
    switch lower(varargin{k})
        case 'iterations', maxIter = varargin{k+1};
        case 'keep', keep = varargin{k+1};
        otherwise, error('lidar:option', 'Unknown option %s', varargin{k});
    end
end
R = eye(3); t = zeros(3, 1);
errors = nan(1, maxIter);
for it = 1:maxIter
    moved = R*P + t;
    d2 = sum(moved.^2)' + sum(Q.^2) - 2*moved'*Q;
    [d2, match] = min(d2, [], 2);
    use = d2 <= quantile(d2, keep);
    a = P(:, use); b = Q(:, match(use));
    [U, ~, V] = svd((a - mean(a, 2)) * (b - mean(b, 2))');
    R = V * diag([1, 1, det(V*U')]) * U';
    t = mean(b, 2) - R*mean(a, 2);
    errors(it) = sqrt(mean(d2(use)));
    if it > 1 && errors(it-1) - errors(it) < 1e-6, break; end
end
errors = errors(~isnan(errors));
end
