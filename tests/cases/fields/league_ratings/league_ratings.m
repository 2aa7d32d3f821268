function R = league_ratings(games, varargin)
%LEAGUE_RATINGS Elo and Bradley-Terry ratings with home advantage.
%   games has rows [home away homeGoals awayGoals].
opt = struct('k', 24, 'home', 60, 'ridge', 0.2);
for i = 1:2:numel(varargin)
    name = lower(varargin{i});
    if ~isfield(opt, name)
        error('Unknown option %s', name);
    end
    opt.(name) = varargin{i+1};
end
H = games(:, 1); A = games(:, 2);
margin = games(:, 3) - games(:, 4);
y = (sign(margin) + 1)/2;
n = max([H; A]);
m = length(y);

elo = 1500*ones(n, 1);
pElo = zeros(m, 1);
for g = 1:m
    pElo(g) = 1/(1 + 10^((elo(A(g)) - elo(H(g)) - opt.home)/400));
    switch abs(margin(g))
        case {0, 1}
            G = 1;
        case 2
            G = 1.5;
        otherwise
            G = (11 + abs(margin(g)))/8;
    end
    elo([H(g) A(g)]) = elo([H(g) A(g)]) + [1; -1]*opt.k*G*(y(g) - pElo(g));
end

% penalised Bradley-Terry fit by Newton's method
X = [double(H == 1:n) - double(A == 1:n), ones(m, 1)];
P = blkdiag(opt.ridge*eye(n), 0);
b = zeros(n + 1, 1);
for it = 1:50
    p = 1 ./ (1 + exp(-X*b));
    U = chol(X'*diag(p.*(1 - p))*X + P);
    db = U \ (U' \ (X'*(y - p) - P*b));
    b = b + db;
    if norm(db, inf) < 1e-11, break; end
end
se = sqrt(sum(inv(U).^2, 2));

R.elo = elo;
R.strength = b(1:n);
R.se = se(1:n);
R.homeAdv = b(end);
R.homePValue = erfc(abs(b(end)/se(end))/sqrt(2));
[~, R.ranking] = sort(R.strength, 'descend');
R.points = accumarray([H; A], 3*[y == 1; y == 0] + [y == 0.5; y == 0.5], [n 1]);
R.brier = mean(([pElo p] - y).^2);
cc = corrcoef(elo, R.strength);
R.agreement = cc(1, 2);
end
