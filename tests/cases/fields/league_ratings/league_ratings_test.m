teams = {'Rovers', 'United', 'Athletic', 'City', 'Wanderers', 'Albion'};
skill = [0.9 0.2 -0.4 0.6 -0.8 0];
pairs = nchoosek(1:6, 2);
fx = [pairs; fliplr(pairs); pairs(1:2:end, :); fliplr(pairs(2:3:end, :))];
g = (1:size(fx, 1))';
d = skill(fx(:, 1))' - skill(fx(:, 2))';
games = [fx, max(0, round(1.7 + 0.6*d + 1.4*sin(2.3*g))), max(0, round(1.2 - 0.5*d + 1.3*cos(1.1*g.^2)))];
R = league_ratings(games);
for k = R.ranking'
    fprintf('%-10s pts %.10g elo %.10g bt %.10g se %.10g\n', teams{k}, R.points(k), R.elo(k), R.strength(k), R.se(k));
end
fprintf('home %.10g p %.10g brier %.10g %.10g corr %.10g\n', R.homeAdv, R.homePValue, R.brier, R.agreement);
R2 = league_ratings(games, 'K', 40, 'Ridge', 1.5);
fprintf('elo spread %.10g bt spread %.10g\n', std(R2.elo), std(R2.strength));
