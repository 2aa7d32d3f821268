function r = random_numbers(v, s, two, three, many)
% Properties of random numbers and of the stopwatch, which hold for any stream.
x = rand(1, many);
r.abs = abs([mean(x), var(x)] - [1 / 2, 1 / 12]) < 0.02;
r.all = all(x > 0 & x < 1);
x = randn(many, 1);
r.abs_2 = abs([mean(x), var(x), mean(abs(x) < 1)] - [0, 1, 0.6827]) < 0.06;
r.unique = unique(randi(three, 1, many));
r.unique_2 = unique(randi([-2, two], many, 1, 'int8'));
r.sort = sort(randperm(4 * two));
r.numel = numel(unique(randperm(many, three)));
r.rand = 0 * rand(two, three, 'single');
r.abs_3 = 0 * abs(randn([two, 1, two], 'like', s));  % Worked: zeros(2, 1, 2, 'single')
r.size = size(rand);
r.abs_4 = abs(std(normrnd(1, two, many, 1)) - 2) < 0.1;  % Worked: true
r.abs_5 = abs(mean(unifrnd(1, three, 1, many)) - 2) < 0.1;  % Worked: true
r.abs_6 = abs(mean(exprnd(two, many, 1)) - 2) < 0.1;  % Worked: true
r.abs_7 = abs(var(poissrnd(repmat([three, 400], many, 1))) ./ [3, 400] - 1) < 0.1;  % Worked: [true true]
r.abs_8 = abs(cov(mvnrnd([1, 2], [two, 1; 1, 3], many)) - [2, 1; 1, 3]) < 0.2;  % Worked: true(2)
r.sort_2 = sort(randsample(5, 5));  % Worked: (1:5)'
r.unique_3 = unique(randsample(v, many, true, v > 5));  % Worked: [6 9]
tic;
start = tic;
r.toc = [toc >= 0, toc(start) >= 0];
end
